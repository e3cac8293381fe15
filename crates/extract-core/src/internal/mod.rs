//! What this project's other crates need from the core. Not part of the public API: it may change in any release.

mod binding;
mod parsing;

pub use binding::{ERROR_KINDS, OPTIONS, Spelling, set_option, too_large};
pub use parsing::{Token, dump_tree, parse_and_count, tokens};

pub use crate::schema::{Described, Field, Type};
