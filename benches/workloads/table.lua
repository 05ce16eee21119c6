-- Computed calls: a list of steps, each the index of one of four small functions, is run again and again.

local STEPS, ROUNDS = 64, 400000

local value = 1

local function add() value = value + 12345 end
local function triple() value = value * 3 end
local function reduce() value = value % 1000003 end
local function restart() value = 2000000 + value % 1024 end

local operations = { add, triple, reduce, restart }
local steps = {}

local noise, sum = 1, 0
for i = 1, STEPS do
  noise = noise * 16807 % 2147483647
  steps[i] = noise % 4 + 1
end
for round = 0, ROUNDS - 1 do
  value = value + round
  for i = 1, STEPS do operations[steps[i]]() end
  sum = sum + value
end
print(string.format("%d", sum))
