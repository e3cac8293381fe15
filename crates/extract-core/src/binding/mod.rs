//! What this project's command line and bindings need from the core. Not part of the public API: it may change in any
//! release.

mod calls;
mod options;
mod signposts;

pub use calls::{CALLS, Call, Failure, INTERNAL_ERROR, guard, js_options, js_reply, to_value};
pub use options::{
    ERROR_KINDS, OPTIONS, Spelling, check_batch, check_options, chunks_named, compile, converted, given_url,
    has_encoding, options_of, page_bytes, set_option, too_large, with_caveat, with_sequel,
};
pub use signposts::{Signposts, signposts};

pub use crate::api::calls::digest_named;
pub use crate::api::decoy::{DecoyWatch, Trace};
pub use crate::api::parallel::OrderedMap;
pub use crate::base::fingerprint::fingerprint;
pub use crate::base::schema::{Described, Field, Type};
pub use crate::lexicon::secrets::secret_words;
pub use crate::metadata::paging::is_later_page;
pub use crate::parse::bytes::decoder::DECODER;
pub use crate::parse::bytes::xml_encoding;
pub use crate::parse::refresh::refresh;
pub use crate::run::lite::{LiteExtraction, extract_lite};
pub use crate::run::task::Task;
