//! Options by name, for the command line and the bindings.

use serde_json::Value;

use crate::Extractor;
use crate::base::schema::Field;
use crate::base::{Error, ErrorKind};
use crate::run::task::Task;
use crate::types::Options;

/// Every option.
pub const OPTIONS: &[Field] = Options::FIELDS;
/// Every kind of error.
pub const ERROR_KINDS: &[ErrorKind] = ErrorKind::ALL;

pub(super) const NO_SUCH_OPTION: &str = "there is no option";

/// How a caller's language writes names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `max_chars`
    Snake,
    /// `maxChars`
    Camel,
    /// `--max-chars`
    Flag,
}

impl Spelling {
    /// Respells a `snake_case` name.
    pub fn spell(self, name: &str) -> String {
        match self {
            Self::Snake => name.to_owned(),
            Self::Flag => format!("--{}", name.replace('_', "-")),
            Self::Camel => name.split('_').enumerate().fold(String::new(), |mut camel, (index, word)| {
                let mut letters = word.chars();
                camel.extend(letters.next().map(|first| if index == 0 { first } else { first.to_ascii_uppercase() }));
                camel + letters.as_str()
            }),
        }
    }

    /// Respells the options that a message names in backticks.
    pub fn message(self, message: &str) -> String {
        let parts: Vec<_> = message.split('`').collect();
        let respelled = parts.iter().enumerate().map(|(index, &part)| {
            let is_option = (1..parts.len() - 1).contains(&index) && OPTIONS.iter().any(|option| option.name == part);
            if is_option { self.spell(part) } else { part.to_owned() }
        });
        respelled.collect::<Vec<_>>().join("`")
    }
}

/// Sets the option that the caller's language calls `name`. Null leaves it as it is.
///
/// # Errors
/// If the name or the value is unknown. The message lists the valid ones.
pub fn set_option(options: &mut Options, name: &str, value: &Value, spelling: Spelling) -> Result<(), Error> {
    let Some(option) = OPTIONS.iter().find(|option| spelling.spell(option.name) == name) else {
        // A function is no JSON value, so each binding takes this option out first.
        let counter = (spelling != Spelling::Flag).then_some("count_tokens");
        let names = OPTIONS.iter().map(|option| option.name).chain(counter);
        let names: Vec<_> = names.map(|name| spelling.spell(name)).collect();
        return Err(Error::invalid_option(format!("{NO_SUCH_OPTION} `{name}`; use one of {}", names.join(", "))));
    };
    if value.is_null() || options.assign(option.name, value).is_some() {
        return Ok(());
    }
    Err(Error::invalid_option(format!("`{name}` must be {}, not {value}", option.kind.expectation())))
}

/// The `url` option.
pub fn given_url(options: &Options) -> Option<&str> {
    options.url.as_deref()
}

/// The error for a page that a caller stopped reading at the size limit.
pub fn too_large() -> Error {
    Error::too_large()
}

/// `page` as a document in another markup, all of which is content. `converter` is given it decoded, and makes HTML.
pub fn converted(mut page: crate::Page, converter: fn(&str) -> String) -> crate::Page {
    page.converter = Some(converter);
    page
}

/// `page` with a warning about how it was stored or served, which every result of it then has.
pub fn with_caveat(mut page: crate::Page, code: crate::WarningCode, message: String) -> crate::Page {
    page.caveat = Some(crate::Warning::new(code, message));
    page
}

/// `page` with one more page of the same article or thread, which is read with it as one.
pub fn with_sequel(mut page: crate::Page, sequel: crate::Page) -> crate::Page {
    page.sequels.push(sequel);
    page
}

/// A page as it was given.
pub fn page_bytes(page: &crate::Page) -> &[u8] {
    crate::Html::from(page).as_bytes()
}

/// [`Extractor::chunks`], with a name such as its file's that stands in the ids for the address of a page that has none.
///
/// # Errors
/// Those of [`Extractor::chunks`].
pub fn chunks_named(extractor: &Extractor, html: crate::Html<'_>, name: &str) -> Result<Vec<crate::Chunk>, Error> {
    extractor.chunks_named(html, name)
}

/// The options that a call starts from: those of its extractor, if it is made through one.
pub fn options_of(base: Option<&Extractor>) -> Options {
    base.map(|base| base.options().clone()).unwrap_or_default()
}

/// `base` with these options. With no `base`, an extractor that keeps no pages for their cursors.
///
/// # Errors
/// Those of [`Extractor::new`].
pub fn compile(base: Option<&Extractor>, options: Options) -> Result<Extractor, Error> {
    match base {
        Some(base) => base.with(|_| options),
        None => Extractor::for_one_call(&options),
    }
}

/// Finds what is wrong with the options before any page is read.
///
/// # Errors
/// Those that [`crate::extract`] would give on every page.
pub fn check_options(options: &Options) -> Result<(), Error> {
    Extractor::new(options).map(drop)
}

/// Passes an extractor each of whose options has a meaning in [`crate::extract_many`].
///
/// # Errors
/// Those that every page of the batch would give.
pub fn check_batch(extractor: Extractor) -> Result<Extractor, Error> {
    Task::Extract.check(extractor.options()).map(|()| extractor)
}

/// Whether the `encoding` option is set.
pub fn has_encoding(options: &Options) -> bool {
    options.encoding.is_some()
}
