-- Quicksort of random numbers, with the first as the pivot.

local COUNT, ROUNDS = 100000, 12

local function sort(items, low, high)
  local pivot, i, j = items[low], low, high
  while i <= j do
    while items[i] < pivot do i = i + 1 end
    while items[j] > pivot do j = j - 1 end
    if i <= j then
      items[i], items[j] = items[j], items[i]
      i = i + 1
      j = j - 1
    end
  end
  if low < j then sort(items, low, j) end
  if i < high then return sort(items, i, high) end
end

local items, noise, sum = {}, 1, 0
for _ = 1, ROUNDS do
  for i = 1, COUNT do
    noise = noise * 16807 % 2147483647
    items[i] = noise
  end
  sort(items, 1, COUNT)
  for i = 1, COUNT do sum = (sum * 31 + items[i]) % 1000000007 end
end
print(string.format("%d", sum))
