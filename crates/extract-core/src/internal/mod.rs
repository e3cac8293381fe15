//! What this project's other crates need from the core. Not part of the public API: it may change in any release.

mod binding;
mod calls;
mod outline;
mod paging;
mod parsing;
pub mod training;

pub use binding::{
    ERROR_KINDS, OPTIONS, Spelling, check_batch, check_options, given_url, has_encoding, set_option, too_large,
};
pub use calls::{CALLS, Call, Failure, INTERNAL_ERROR, guard, js_options, js_reply, to_value};
pub use outline::block_outline;
pub use paging::all_parts;
pub use parsing::{Token, dump_tree, parse_and_count, tokens};

pub use crate::api::calls::digest_named;
pub use crate::api::decoy::{DecoyWatch, Trace};
pub use crate::api::parallel::OrderedMap;
pub use crate::base::schema::{Described, Field, Type};
pub use crate::run::task::Task;
