//! Decides what is read: what is visible, and which of it is the main content.

mod choice;
mod diagnosis;
mod layout;
mod noscript;
mod readability;
mod scorer;
mod view;

pub(crate) use choice::Choice;
pub use choice::Reason;
pub(crate) use diagnosis::Diagnosis;
pub(crate) use layout::Layout;
pub(crate) use noscript::better_without_scripts;
pub use scorer::Model;
pub(crate) use scorer::{Scoring, title, tokens};
pub(crate) use view::{Formula, Item, Marks, View};
