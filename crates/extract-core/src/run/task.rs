//! What each public function assumes and allows, on top of the caller's options.

use std::ops::RangeInclusive;

use crate::base::Error;
use crate::budget::Meter;
use crate::types::{Format, Images, Include, Keep, Links, Options};

/// About 2,000 tokens of English: enough for most pages, and cheap enough to call often.
const READ_CHARS: usize = 8000;
/// A model picks this number. Less cannot hold a marker and a paragraph; more floods its context.
const READ_CHARS_ALLOWED: RangeInclusive<usize> = 500..=50_000;
/// A long blog post, whole.
const CONTEXT_CHARS: usize = 12_000;
/// About the 512 tokens that many embedding models take.
const CHUNK_CHARS: usize = 2000;
/// A thousand characters for each of 20 pages.
const DIGEST_CHARS: usize = 20_000;

/// One of the public functions that read pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// [`crate::extract`]
    Extract,
    /// [`crate::read_page`]
    ReadPage,
    /// [`crate::chunks`]
    Chunks,
    /// [`crate::digest`]
    Digest,
    /// [`crate::comment_context`]
    CommentContext,
}

impl Task {
    /// The options with this function's defaults filled in.
    ///
    /// # Errors
    /// If an option is out of this function's range, or would have no effect on it.
    pub fn resolve(self, given: &Options) -> Result<Options, Error> {
        let mut options = given.clone();
        let default_chars = match self {
            Self::Extract => None,
            Self::ReadPage => Some(READ_CHARS),
            Self::Chunks => Some(CHUNK_CHARS),
            Self::Digest => Some(DIGEST_CHARS),
            Self::CommentContext => Some(CONTEXT_CHARS),
        };
        options.max_chars = given.max_chars.or(default_chars.filter(|_| given.max_tokens.is_none()));
        if (self == Self::ReadPage || given.refs) && !given.is_given("controls") {
            options.controls = true;
        }
        if given.refs && !given.is_given("images") {
            options.images = Images::Caption;
        }
        if self == Self::CommentContext {
            options.keep = if given.is_given("keep") { given.keep } else { Keep::Ends };
            options.images = if given.is_given("images") { given.images } else { Images::Caption };
            options.links = if given.is_given("links") { given.links } else { Links::Text };
        }
        self.check(&options)?;
        Ok(options)
    }

    pub(crate) fn check(self, options: &Options) -> Result<(), Error> {
        let refuse = |message: String| Err(Error::invalid_option(message));
        let is_context = self == Self::CommentContext;
        let is_one_part = matches!(self, Self::Extract | Self::ReadPage);
        let applies = [
            ("cursor", options.cursor.is_some(), is_one_part),
            ("refs", options.refs, is_one_part),
            ("since", options.since.is_some(), is_one_part),
            ("query", options.query.is_some(), self != Self::Chunks),
            ("overlap", options.overlap > 0, self == Self::Chunks),
            ("min_chars", options.min_chars.is_some(), self == Self::Chunks),
            ("include", !options.include.is_empty(), is_one_part),
            ("post", options.post.is_some(), is_context),
            ("feed", options.feed.is_some(), is_context),
            ("llms_txt", options.llms_txt.is_some(), is_context),
        ];
        if let Some((name, ..)) = applies.iter().find(|(_, is_set, applies)| *is_set && !applies) {
            return refuse(format!("`{name}` has no meaning in this call; omit it"));
        }
        if options.refs && !options.controls && options.is_given("controls") {
            return refuse("`refs` are given to controls; leave `controls` on, or omit `refs`".into());
        }
        if let (Self::ReadPage, Some(count)) = (self, options.max_chars)
            && !READ_CHARS_ALLOWED.contains(&count)
        {
            let (least, most) = READ_CHARS_ALLOWED.into_inner();
            return refuse(format!(
                "`max_chars` must be from {least} to {most} when reading for an agent, not {count}"
            ));
        }
        if options.since.is_some() && (options.format == Format::Html || options.include.contains(&Include::Blocks)) {
            return refuse(
                "`since` gives a list of lines, which is no HTML and has no blocks; omit one or the other".into(),
            );
        }
        if let Some((least, most)) = options.min_chars.zip(options.max_chars).filter(|(least, most)| least > most) {
            return refuse(format!("`min_chars` of {least} is more than a chunk may have, which is {most}; lower it"));
        }
        match Meter::of(options)? {
            None if options.query.is_some() => refuse("`query` needs a budget; set `max_chars` or `max_tokens`".into()),
            Some(meter) if options.overlap > meter.limit() / 2 => {
                refuse(format!("`overlap` may be at most half of a chunk, which is {}", meter.limit() / 2))
            }
            _ => Ok(()),
        }
    }
}
