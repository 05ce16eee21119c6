-- Input: counts the lines and the words of a text, and sums its bytes, reading one at a time.

local stdin = io.stdin

local lines, words, sum, is_in_word = 0, 0, 0, false
local text = stdin:read(1)
while text do
  local byte = text:byte()
  sum = sum + byte
  if byte == 10 then lines = lines + 1 end
  if byte <= 32 then
    is_in_word = false
  elseif not is_in_word then
    is_in_word = true
    words = words + 1
  end
  text = stdin:read(1)
end
print(string.format("%d %d %d", lines, words, sum))
