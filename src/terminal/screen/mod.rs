//! The debugger's full screen: keys go in, and a picture comes out. It does no input or output.

mod bars;
mod changes;
mod keys;
mod layout;
mod panes;
mod play;
mod prompt;
#[cfg(test)]
mod tests;
mod view;
mod window;

pub use self::bars::Activity;
pub use self::keys::ESCAPE;
pub use self::view::View;
