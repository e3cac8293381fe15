//! Decides what is read: what is visible, and which of it is the main content.

mod diagnosis;
mod noscript;
mod view;

pub(crate) use diagnosis::Diagnosis;
pub(crate) use noscript::better_without_scripts;
pub(crate) use view::{Item, Marks, View};
