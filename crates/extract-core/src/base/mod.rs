//! What every stage needs and none owns: errors, limits, and the handling of text and addresses.

pub(crate) mod address;
pub(crate) mod error;
pub(crate) mod fingerprint;
pub(crate) mod ids;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod memo;
pub(crate) mod scan;
pub(crate) mod schema;
pub(crate) mod text;
pub(crate) mod words;
pub(crate) mod work;

pub(crate) use error::{Error, ErrorKind};
