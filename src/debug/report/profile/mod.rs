//! Where a run's calls and steps go: by state, by line and by stack. The counts are exact.

mod counts;
mod report;
mod stacks;

pub use self::counts::Profile;
pub use self::report::{write_folded, write_tables};
