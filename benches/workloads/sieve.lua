-- The sieve of Eratosthenes, over and over.

local LIMIT, ROUNDS = 100000, 250

local function sieve(prime, limit)
  local count = 0
  for i = 2, limit do prime[i] = true end
  for i = 2, limit do
    if prime[i] then
      count = count + 1
      for multiple = i + i, limit, i do prime[multiple] = false end
    end
  end
  return count
end

local prime = {}
for i = 1, LIMIT do prime[i] = false end
local total = 0
for round = 0, ROUNDS - 1 do total = total + sieve(prime, LIMIT - round) end
print(string.format("%d", total))
