-- A search tree in one array, built and walked by recursion. A node is a key and two indexes.

local KEYS, ROUNDS = 20000, 30

local cells, free = {}, 1

local function insert(node, key)
  if node == 0 then
    local root = free
    free = free + 3
    cells[root], cells[root + 1], cells[root + 2] = key, 0, 0
    return root
  end
  if key < cells[node] then
    cells[node + 1] = insert(cells[node + 1], key)
  else
    cells[node + 2] = insert(cells[node + 2], key)
  end
  return node
end

local function sum_of_depths(node, depth)
  if node == 0 then return 0 end
  return depth + sum_of_depths(cells[node + 1], depth + 1) + sum_of_depths(cells[node + 2], depth + 1)
end

for i = 1, 3 * KEYS do cells[i] = 0 end
local noise, sum = 1, 0
for _ = 1, ROUNDS do
  local root = 0
  free = 1
  for _ = 1, KEYS do
    noise = noise * 16807 % 2147483647
    root = insert(root, noise)
  end
  sum = sum + sum_of_depths(root, 1)
end
print(string.format("%d", sum))
