-- Two functions that call each other: Hofstadter's female and male sequences, the slow way.

local LIMIT = 90

local male

local function female(n)
  if n == 0 then return 1 end
  return n - male(female(n - 1))
end

function male(n)
  if n == 0 then return 0 end
  return n - female(male(n - 1))
end

local sum = 0
for n = 0, LIMIT - 1 do sum = sum + female(n) end
print(string.format("%d", sum))
