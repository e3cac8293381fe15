//! Decides what is read: what is visible, and which of it is the main content.

mod noscript;
mod view;

pub(crate) use noscript::better_without_scripts;
pub(crate) use view::{Item, Marks, View};
