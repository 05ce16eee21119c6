-- A bytecode interpreter: a stack machine that sums the greatest common divisors of 5040 and each
-- number up to a limit.

local LIMIT = 350000

local LOAD, STORE, PUSH, JUMP_IF, MOD, ADD, HALT = 0, 1, 2, 3, 4, 5, 6

-- Its variables are 1 the counter, 2 the sum, and 3 and 4 Euclid's pair.
local code = {
  PUSH, LIMIT, STORE, 1,
  LOAD, 1, STORE, 3, PUSH, 5040, STORE, 4,
  LOAD, 3, LOAD, 4, MOD, LOAD, 4, STORE, 3, STORE, 4, LOAD, 4, JUMP_IF, 13,
  LOAD, 2, LOAD, 3, ADD, STORE, 2,
  LOAD, 1, PUSH, -1, ADD, STORE, 1, LOAD, 1, JUMP_IF, 5,
  HALT,
}
local stack, variables = {}, { 0, 0, 0, 0 }
for i = 1, 16 do stack[i] = 0 end

-- The opcodes are written out, so that they are constants as they are in the other languages.
local pc, top = 1, 0
while code[pc] ~= 6 do -- HALT
  local op = code[pc]
  if op == 0 then -- LOAD
    top = top + 1; stack[top] = variables[code[pc + 1]]; pc = pc + 2
  elseif op == 1 then -- STORE
    variables[code[pc + 1]] = stack[top]; top = top - 1; pc = pc + 2
  elseif op == 2 then -- PUSH
    top = top + 1; stack[top] = code[pc + 1]; pc = pc + 2
  elseif op == 3 then -- JUMP_IF
    if stack[top] ~= 0 then pc = code[pc + 1] else pc = pc + 2 end
    top = top - 1
  elseif op == 4 then -- MOD
    top = top - 1; stack[top] = stack[top] % stack[top + 1]; pc = pc + 1
  else
    top = top - 1; stack[top] = stack[top] + stack[top + 1]; pc = pc + 1
  end
end
print(string.format("%d", variables[2]))
