-- A session in Neovim, through the functions that its keys call. The argument is the `mass` binary.

if vim.fn.has("nvim-0.11") == 0 then
  io.write("too old")
  return
end

local PATIENCE_MS = 60000

---@param what string
---@param holds fun(): any
local function wait_for(what, holds)
  assert(vim.wait(PATIENCE_MS, function() return holds() and true or false end, 10), "no " .. what)
end

---@param number integer
---@return string
local function line(number)
  return vim.fn.getline(number)
end

--- Puts the cursor on the first `text` of the buffer.
---@param text string
local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, text)
end

--- The text of the floating window that `action` opens.
---@param action fun()
---@return string
local function floating_text(action)
  action()
  wait_for("floating window", function() return #vim.api.nvim_list_wins() > 1 end)
  local window = vim.api.nvim_list_wins()[2]
  local lines = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
  vim.api.nvim_win_close(window, true)
  return table.concat(lines, "\n")
end

---@param text string
---@param part string
local function expect_part(text, part)
  assert(text:find(part, 1, true), text)
end

vim.filetype.add({ extension = { mass = "mass" } })
vim.lsp.config("mass", { cmd = { arg[1], "lsp" }, filetypes = { "mass" } })
vim.lsp.enable("mass")
vim.cmd.edit("game/step.mass")
local part = vim.api.nvim_get_current_buf()
wait_for("client", function() return vim.lsp.get_clients({ bufnr = part })[1] end)

-- The one error in the part is the typed one, at the right byte of a line that is not ASCII.
local typed = 'do show { print("é😀"); while (scor) { step(at.x); } }'
vim.fn.append(3, typed)
wait_for("error", function() return #vim.diagnostic.get(part) > 0 end)
local errors = vim.diagnostic.get(part)
assert(#errors == 1 and errors[1].lnum == 3, vim.inspect(errors))
assert(typed:sub(errors[1].col + 1, errors[1].end_col) == "scor", vim.inspect(errors))
expect_part(errors[1].message, "did you mean `score`?")
vim.api.nvim_buf_set_text(part, 3, errors[1].end_col, 3, errors[1].end_col, { "e" })
wait_for("end of the error", function() return #vim.diagnostic.get(part) == 0 end)

go_to("while")
expect_part(floating_text(vim.lsp.buf.hover), "f(state(score && ")
go_to("at.x")
expect_part(floating_text(vim.lsp.buf.signature_help), "step(n)")

go_to("x);")
local position = vim.lsp.util.make_position_params(0, "utf-16")
local _, answer = next(assert(vim.lsp.buf_request_sync(0, "textDocument/completion", position, PATIENCE_MS)))
assert(#answer.result == 2 and answer.result[2].label == "y", vim.inspect(answer))

go_to("score)")
vim.lsp.buf.references()
wait_for("references", function() return #vim.fn.getqflist() == 3 end)
vim.cmd.cclose()
vim.lsp.buf.document_symbol()
wait_for("symbols", function() return #vim.fn.getloclist(0) == 6 end)
vim.cmd.lclose()

-- A rename reaches the main file, which is not open and has CRLF line ends.
go_to("score)")
vim.lsp.buf.rename("points")
wait_for("rename", function() return line(3) == "do step(n) { points += n; }" end)
expect_part(line(4), '"é😀"); while (points) {')
vim.cmd.wall()
expect_part(vim.fn.readblob("game.mass"), "\r\ncell points;\r\n")

vim.fn.setline(2, "cell   at :point ;")
vim.lsp.buf.format({ timeout_ms = PATIENCE_MS })
assert(line(2) == "cell at: point;", line(2))

go_to("while")
vim.lsp.buf.definition()
wait_for("prelude", function() return vim.fn.expand("%:t") == "prelude.mass" end)
assert(vim.bo.readonly and vim.startswith(line(vim.fn.line(".")), "def while(test, body)"))

io.write("done")
