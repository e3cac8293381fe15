//! The differential harness: checks pagelens, or another implementation of its text rules, against references that
//! share no code with it. `docs/verification.md` is its manual.

pub mod budgets;
pub mod check;
pub mod chromium;
pub mod chunks;
pub mod conventions;
pub mod difference;
pub mod html5lib;
pub mod jsdom;
pub mod pages;
pub mod reference;
pub mod round_trip;
mod script;
pub mod work;
