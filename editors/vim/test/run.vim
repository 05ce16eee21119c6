" Tests the plugin in Vim or Neovim, with `mass` on PATH. The status is 1 if a test fails.
"
"     vim -Nu NONE -i NONE -n -es -S editors/vim/test/run.vim

set encoding=utf-8
let s:root = expand('<sfile>:p:h:h:h:h')
let &runtimepath = s:root . '/editors/vim,' . &runtimepath
filetype plugin indent on
syntax on
set shellpipe=>%s\ 2>&1

" For each kind of text that the sample names, the groups that it may have.
let s:groups = {
      \ 'plain': [''],
      \ 'comment': ['massComment'],
      \ 'string': ['massString', 'massCharacter'],
      \ 'escape': ['massEscape'],
      \ 'field': ['massField'],
      \ 'number': ['massNumber', 'massStateNumber'],
      \ 'constant': ['massConstant'],
      \ 'keyword': ['massKeyword'],
      \ 'control': ['massControl'],
      \ 'operator': ['massOperator'],
      \ 'type': ['massType'],
      \ 'function': ['massFunction', 'massStateName'],
      \ 'builtin': ['massBuiltin'],
      \ 'self': ['massSelf'],
      \ }

" The group at a character of a line, which is counted from 0.
function! s:GroupAt(line, character) abort
  return synIDattr(synID(a:line, byteidx(getline(a:line), a:character) + 1, 1), 'name')
endfunction

" Edits a new file that has these lines.
function! s:Edit(name, lines) abort
  let folder = tempname()
  call mkdir(folder)
  call writefile(a:lines, folder . '/' . a:name)
  execute 'edit!' fnameescape(folder . '/' . a:name)
endfunction

" Runs `:make`, and returns the type, line and text of each message.
function! s:Make() abort
  silent make
  let messages = filter(getqflist(), 'v:val.valid')
  return map(messages, '[v:val.type, v:val.lnum, v:val.text]')
endfunction

function! s:TestSample() abort
  execute 'edit!' fnameescape(s:root . '/editors/samples/notation.mass')
  let kinds_seen = {}
  for number in range(1, line('$'))
    let parts = matchlist(getline(number), '^# *\(<-\|\^\+\) \(\w\+\)$')
    if empty(parts)
      let code_line = number
      continue
    endif
    let [marks, kind] = parts[1:2]
    let kinds_seen[kind] = 1
    let start = stridx(getline(number), marks)
    for column in marks ==# '<-' ? [0] : range(start, start + len(marks) - 1)
      let group = s:GroupAt(code_line, column)
      let complaint = printf('%d:%d is "%s", not %s', code_line, column + 1, group, kind)
      call assert_true(index(s:groups[kind], group) >= 0, complaint)
    endfor
  endfor
  call assert_equal(sort(keys(s:groups)), sort(keys(kinds_seen)))
  call assert_equal([], s:Make(), 'the sample compiles')
endfunction

function! s:TestPrelude() abort
  let prelude = readfile(s:root . '/programs/prelude.mass')
  let names = map(prelude, {_, line -> matchstr(line, '^\%(def\|do\) \zs\l\w*')})
  call s:Edit('names.mass', map(filter(names, 'v:val !=# ""'), 'v:val . "()"'))
  for number in range(1, line('$'))
    call assert_match('^mass\%(Builtin\|Control\)$', s:GroupAt(number, 0), getline(number))
  endfor
endfunction

function! s:TestBadLiterals() abort
  call s:Edit('bad.mass', ['"\q"', '12ab'])
  call assert_equal(['massBadEscape', 'massBadNumber'], [s:GroupAt(1, 1), s:GroupAt(2, 0)])
endfunction

function! s:TestDetection() abort
  call s:Edit('script', ['#!/usr/bin/env mass', 'do 1 {}'])
  call assert_equal(['mass', '# %s'], [&filetype, &commentstring])
  call s:Edit('other', ['#!/home/mass/bin/sh'])
  call assert_notequal('mass', &filetype)
endfunction

function! s:TestIndent() abort
  let lines = ['do 1 { # a comment', '    loop {', "        put('{');", '    }', '}']
  call s:Edit('indent.mass', map(copy(lines), 'trim(v:val)'))
  silent normal! gg=G
  call assert_equal(lines, getline(1, '$'))
endfunction

function! s:TestMake() abort
  call s:Edit('two words.mass', ['do 1 {', '    print("é█"); wrong;', '    argc() & 1 == 0', '}'])
  let messages = s:Make()
  call assert_equal(['e', 2, 'unknown name `wrong`'], messages[0])
  call assert_equal(['w', 3], messages[1][:1])
  call assert_equal('wrong;', getline('.')[col('.') - 1 :], 'the cursor is at the error')
endfunction

function! s:TestMakeRunsTests() abort
  call s:Edit('sums.mass', ['test "good" {}', 'test "bad" { assert_eq(1, 2); }'])
  let b:mass_make = 'test'
  compiler mass
  call assert_equal([['e', 2, 'assertion failed: 1 is not equal to 2']], s:Make())
endfunction

let s:tests = ['Sample', 'Prelude', 'BadLiterals', 'Detection', 'Indent', 'Make', 'MakeRunsTests']
for s:name in s:tests
  try
    call s:Test{s:name}()
  catch
    call add(v:errors, v:throwpoint . ': ' . v:exception)
  endtry
endfor
call writefile(v:errors + [len(s:tests) . ' tests, ' . len(v:errors) . ' errors'], '/dev/stdout', 'a')
execute empty(v:errors) ? 'qall!' : 'cquit!'
