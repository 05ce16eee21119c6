-- Arithmetic and unpredictable branches: the lengths of Collatz sequences.

local LIMIT = 350000

-- Each Lua halves in its fastest way: 5.4 stays in integers with `//`, which LuaJIT lacks.
local length = load([[
  return function(n)
    local steps = 0
    while n ~= 1 do
      if n % 2 == 0 then n = n ]] .. (jit and "/" or "//") .. [[ 2 else n = 3 * n + 1 end
      steps = steps + 1
    end
    return steps
  end
]])()

local total = 0
for n = 1, LIMIT - 1 do total = total + length(n) end
print(string.format("%d", total))
