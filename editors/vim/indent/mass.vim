" Indents a line by the brackets around it. `mass fmt` knows the finer points.

if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal indentexpr=MassIndent(v:lnum) indentkeys=0},0),0],!^F,o,O
let b:undo_indent = 'setlocal indentexpr< indentkeys<'

function! MassIndent(line) abort
  let above = prevnonblank(a:line - 1)
  " The line's code, without its strings, its characters and its comment.
  let literal = '"\%([^"\\]\|\\.\)*"\|''\%([^''\\]\|\\.\)*''\|#.*'
  let code = substitute(getline(above), literal, '', 'g')
  let opens = code =~# '[{([]\s*$'
  let closes = getline(a:line) =~# '^\s*[})\]]'
  return max([0, indent(above) + (opens - closes) * shiftwidth()])
endfunction
