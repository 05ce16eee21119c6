-- Backtracking: the ways to place N queens.

local N = 13

local column, rising, falling = {}, {}, {}
for i = 1, 2 * N do column[i], rising[i], falling[i] = false, false, false end

local function place(y)
  local n, column, rising, falling = N, column, rising, falling
  if y == n then return 1 end
  local ways = 0
  for x = 1, n do
    if not column[x] and not rising[x + y] and not falling[x - y + n] then
      column[x] = true; rising[x + y] = true; falling[x - y + n] = true
      ways = ways + place(y + 1)
      column[x] = false; rising[x + y] = false; falling[x - y + n] = false
    end
  end
  return ways
end

print(string.format("%d", place(0)))
