-- Life, cell by cell, on a square with a dead border.

local SIDE, GENERATIONS = 128, 600
local ROW = SIDE + 2

-- The offsets are written out, so that they are constants as they are in the other languages.
assert(ROW == 130)
local function step(board, next)
  for y = 1, SIDE do
    for i = y * ROW + 2, y * ROW + SIDE + 1 do
      local around = board[i - 131] + board[i - 130] + board[i - 129]
        + board[i - 1] + board[i + 1]
        + board[i + 129] + board[i + 130] + board[i + 131]
      next[i] = (around == 3 or around == 2 and board[i] == 1) and 1 or 0
    end
  end
  for i = 1, ROW * ROW do board[i] = next[i] end
end

local board, next = {}, {}
for i = 1, ROW * ROW do board[i], next[i] = 0, 0 end
local noise = 1
for y = 1, SIDE do
  for x = 1, SIDE do
    noise = noise * 16807 % 2147483647
    board[y * ROW + x + 1] = noise % 2
  end
end
for _ = 1, GENERATIONS do step(board, next) end
local sum = 0
for i = 1, ROW * ROW do sum = sum + (i - 1) * board[i] end
print(string.format("%d", sum))
