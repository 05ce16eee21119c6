-- The product of two square matrices, by the definition. A table a row is Lua's fastest layout.

local N, ROUNDS = 200, 5

local function matrix()
  local rows = {}
  for i = 1, N do
    rows[i] = {}
    for j = 1, N do rows[i][j] = 0 end
  end
  return rows
end

local function multiply(left, right, product)
  for i = 1, N do
    local row, result = left[i], product[i]
    for j = 1, N do
      local sum = 0
      for k = 1, N do sum = sum + row[k] * right[k][j] end
      result[j] = sum
    end
  end
end

local left, right, product = matrix(), matrix(), matrix()
local noise, sum = 1, 0
for _ = 1, ROUNDS do
  for i = 1, N do
    for j = 1, N do
      noise = noise * 16807 % 2147483647
      left[i][j] = noise % 100
      right[i][j] = noise % 101
    end
  end
  multiply(left, right, product)
  for i = 1, N do
    for j = 1, N do sum = (sum * 31 + product[i][j]) % 1000000007 end
  end
end
print(string.format("%d", sum))
