" `:make` checks the current file. With `let b:mass_make = 'test'` and then `:compiler mass`, it
" runs the file's tests. `g:mass_make` does the same for every file.

if exists('current_compiler')
  finish
endif
let current_compiler = 'mass'

if exists(':CompilerSet') != 2
  command -nargs=* CompilerSet setlocal <args>
endif

let s:subcommand = get(b:, 'mass_make', get(g:, 'mass_make', 'check'))
execute 'CompilerSet makeprg=' . escape('mass ' . s:subcommand . ' --message-format short %:S', ' ')

" MASS counts columns in characters, and `%c` counts bytes. `%v` counts places on the screen, which
" is right unless the line has tabs or wide characters.
CompilerSet errorformat=%f:%l:%v:\ %trror:\ %m,%f:%l:%v:\ %tarning:\ %m,%trror:\ %m
