-- Records, a choice and early exits: random orders change accounts that are kept in a hash table.

local BUCKETS, ORDERS = 1024, 4000000
local DEPOSIT, WITHDRAW, INTEREST, FEE, FREEZE, THAW, AUDIT = 0, 1, 2, 3, 4, 5, 6

local buckets = {}
for i = 0, BUCKETS - 1 do buckets[i] = false end

-- The account with this number, which is opened if there is none.
local function find(number)
  local each = buckets[number % BUCKETS]
  while each do
    if each.number == number then return each end
    each = each.next
  end
  local found = { number = number, balance = 0, is_frozen = false, next = buckets[number % BUCKETS] }
  buckets[number % BUCKETS] = found
  return found
end

local noise, sum = 1, 0
for _ = 1, ORDERS do
  noise = noise * 16807 % 2147483647
  local kind, amount = noise % 8, noise % 997
  local chosen = find(noise % 3989)
  if chosen.is_frozen and kind ~= THAW then goto continue end
  if kind == DEPOSIT then
    chosen.balance = chosen.balance + amount
  elseif kind == WITHDRAW then
    if chosen.balance < amount then goto continue end
    chosen.balance = chosen.balance - amount
  elseif kind == INTEREST then
    chosen.balance = chosen.balance + chosen.balance % 16
  elseif kind == FEE then
    chosen.balance = chosen.balance - chosen.balance % 4
  elseif kind == FREEZE then
    chosen.is_frozen = amount < 100
  elseif kind == THAW then
    chosen.is_frozen = false
  elseif kind == AUDIT then
    sum = sum + chosen.balance
  else
    chosen.balance = 0
  end
  sum = sum + 1
  ::continue::
end
print(string.format("%d", sum))
