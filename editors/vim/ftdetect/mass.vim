" A MASS file is known by its name, or by a first line such as `#!/usr/bin/env mass`.

autocmd BufNewFile,BufRead *.mass setlocal filetype=mass
autocmd BufRead * if getline(1) =~# '^#!.*[/ ]mass\%(\s\|$\)' | setlocal filetype=mass | endif
