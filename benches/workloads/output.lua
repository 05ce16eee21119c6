-- Output: lines of letters, written a byte at a time, and of numbers, written with a format.

local LINES = 150000

local write, char, format = io.write, string.char, string.format

local noise = 1
for line = 0, LINES - 1 do
  for i = 0, 39 do write(char(97 + (line + i) % 26)) end
  for _ = 1, 8 do
    noise = noise * 16807 % 2147483647
    write(format("%d ", noise % 100000))
  end
  write("\n")
end
