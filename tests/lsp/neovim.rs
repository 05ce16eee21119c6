//! The server under a real client: Neovim 0.11 or later, headless.

use std::env;
use std::io::ErrorKind;
use std::process::{Command, Stdio};

use crate::common::{Folder, MASS, Run};

#[test]
fn neovim_can_use_every_feature() {
    let folder = Folder::new();
    folder.file("game.mass", "use \"game/step.mass\";\r\ncell score;\r\ndo 1 { step(1); }\r\n");
    folder.file(
        "game/step.mass",
        "record point { x, y }\ncell at: point;\ndo step(n) { score += n; }\n",
    );
    let script = folder.file("session.lua", include_str!("session.lua"));

    let named = env::var_os("MASS_NVIM");
    let mut neovim = Command::new(named.as_deref().unwrap_or("nvim".as_ref()));
    neovim.args(["--clean", "--headless", "-n", "-l", &script, MASS]);
    for variable in ["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
        neovim.env(variable, folder.path().join(".home"));
    }
    let run: Run = match neovim.current_dir(folder.path()).stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound && named.is_none() => {
            return eprintln!("skipped: `nvim` is not installed");
        }
        output => output.unwrap().into(),
    };
    if run.stdout == "too old" && named.is_none() {
        return eprintln!("skipped: `nvim` is older than 0.11");
    }
    assert_eq!((run.status, run.stdout.as_str()), (0, "done"), "{}", run.stderr);
}
