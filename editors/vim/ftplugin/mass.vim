" The settings for a MASS file: its comments, the layout of `mass fmt`, `gf` and `:make`.

if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:# commentstring=#\ %s
setlocal formatoptions-=t formatoptions+=croql
setlocal expandtab shiftwidth=4 softtabstop=4
setlocal suffixesadd=.mass
let &l:include = '^\s*use\s*"'
let &l:define = '^\s*\%(private\s\+\)\=\%(def\|do\|record\)\s'
compiler mass

let b:undo_ftplugin = 'setlocal comments< commentstring< formatoptions< expandtab< shiftwidth<'
      \ . ' softtabstop< suffixesadd< include< define< makeprg< errorformat<'
