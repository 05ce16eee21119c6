-- The language server, for Neovim 0.11 or later: `vim.lsp.enable("mass")` turns it on.

---@type vim.lsp.Config
return {
  cmd = { "mass", "lsp" },
  filetypes = { "mass" },
  root_markers = { ".git" },
}
