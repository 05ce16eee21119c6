" Highlighting for MASS. Where two patterns start at one place, the later one wins.

if exists('b:current_syntax')
  finish
endif

syntax case match
" A string may span lines, so only the start of the file is known to be outside one.
syntax sync fromstart

" Defines a match for any of `words` that `after` follows. After a dot, a word is a field.
function! s:Words(group, words, after) abort
  let pattern = '\%([^.]\.\)\@2<!\<\%(' . join(split(a:words), '\|') . '\)\>\ze' . a:after
  execute 'syntax match' a:group '/' . pattern . '/'
endfunction

syntax match massOperator /\.\.\|[-+*/%<>=!&|^~@]\+/
syntax match massBadNumber /\<\d\w*/
syntax match massNumber /\<\%(0x[0-9A-Fa-f_]\+\|0b[01_]\+\|\d[0-9_]*\)\>/
syntax match massConstant /\<\u[A-Z0-9_]*\>/
syntax match massFunction /\<\h\w*\ze\s*(/
call s:Words('massSelf', 'a', '')

call s:Words('massBuiltin', 'R W f within keep popcount ctz clz len state call format', '\s*(')
call s:Words('massBuiltin', 'print eprint put get key argc arg open read seed random time sleep'
      \ . ' tty color columns rows exit fail trap', '\s*(')
call s:Words('massBuiltin', 'any all choose min max abs assert assert_eq'
      \ . ' argument_text argument_is number_argument', '\s*(')
call s:Words('massBuiltin', 'give_input give_key give_terminal has_printed forget_printed'
      \ . ' assert_printed assert_screen_row expect_failure expect_exit', '\s*(')
call s:Words('massControl', 'if else when while loop for for_down match return break continue', '')

" The words that start items are ordinary names elsewhere, so each is known by what follows it.
syntax keyword massKeyword let
call s:Words('massKeyword', 'def cell option private start memory as', '\s\+\w')
call s:Words('massKeyword', 'enum main', '\s*{')
call s:Words('massKeyword', 'use test', '\s*"')
call s:Words('massKeyword', 'in', '\s\+\%([[:alnum:]_''[]\|-\S\)')
syntax match massKeyword /^\%(private\|start\|memory\)\>/
syntax match massKeyword /\<do\ze\s\+\w/ nextgroup=massStateNumber,massStateName skipwhite
syntax match massStateNumber /\d\w*/ contained nextgroup=massStateName skipwhite
syntax match massStateName /\h\w*/ contained

" A record's name follows `record`, a colon or `size_of`.
syntax match massKeyword /\<record\ze\s\+\h/ nextgroup=massType skipwhite
syntax match massTypeColon /:/ nextgroup=massType,massTypeAddress skipwhite
syntax match massTypeAddress /&/ contained nextgroup=massType skipwhite
syntax match massBuiltin /\<size_of\ze\s*(/ nextgroup=massTypeParen skipwhite
syntax match massTypeParen /(/ contained nextgroup=massType skipwhite
syntax match massType /\h\w*\%(\.\h\w*\)\=/ contained

syntax match massBadEscape /\\./ contained
syntax match massEscape /\\\%([nrt0e\\'"]\|x\x\x\)/ contained
syntax match massField /%\%(%\|[-0]*\%(\d\+\|\*\)\=[dxcs]\)/ contained
syntax region massString start=/"/ skip=/\\./ end=/"/ contains=massEscape,massBadEscape,massField,@Spell
syntax match massCharacter /'\%([^'\\]\|\\.\)*'/ contains=massEscape,massBadEscape
syntax match massComment /#.*/ contains=@Spell

delfunction s:Words

highlight default link massBadEscape Error
highlight default link massBadNumber Error
highlight default link massBuiltin Special
highlight default link massCharacter Character
highlight default link massComment Comment
highlight default link massConstant Constant
highlight default link massControl Statement
highlight default link massEscape SpecialChar
highlight default link massField SpecialChar
highlight default link massFunction Function
highlight default link massKeyword Keyword
highlight default link massNumber Number
highlight default link massOperator Operator
highlight default link massSelf Identifier
highlight default link massStateName Function
highlight default link massStateNumber Number
highlight default link massString String
highlight default link massType Type
highlight default link massTypeAddress Operator

let b:current_syntax = 'mass'
