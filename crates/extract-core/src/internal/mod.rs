//! The core's insides, for this project's checks and training. Not part of the public API: it may change in any release.

mod conventions;
mod outline;
mod parsing;
pub mod training;
mod work;

pub use conventions::{conventions, without_conventions};
pub use outline::{block_outline, text_as_chosen};
pub use parsing::{Token, dump_tree, parse_and_count, tokens};
pub use work::work_shares;
