//! Conventions by id, for tracing each difference between the ordinary and the literal text to one of them.

use crate::base::Error;
use crate::run::{Compiled, Request};
use crate::types::{Html, Options};
use crate::view::{Convention, Conventions};

/// The id of each convention.
pub fn conventions() -> Vec<String> {
    ids(Convention::all())
}

/// A page's whole content with the conventions `off` not followed, and the ids of those that the page gave cause to
/// follow. Switching off any other changes nothing. With all off, the content is that of `literal`.
///
/// # Errors
/// As for [`crate::extract`], and if an id is unknown.
pub fn without_conventions<'a>(
    html: impl Into<Html<'a>>,
    options: &Options,
    off: &[String],
) -> Result<(String, Vec<String>), Error> {
    let named = |id: &String| {
        Convention::from_name(&id.to_ascii_uppercase()).ok_or_else(|| {
            Error::invalid_option(format!("`{id}` is no convention; use one of {}", conventions().join(", ")))
        })
    };
    let compiled = Compiled::default().with(options.clone())?;
    let mut request = Request::new(&compiled);
    request.conventions = Conventions::without(off.iter().map(named).collect::<Result<_, _>>()?);
    let content = crate::render::render(&request.read(html.into())?.blocks, options.format);
    Ok((content, ids(request.conventions.met.get())))
}

fn ids(conventions: Convention) -> Vec<String> {
    conventions.iter_names().map(|(name, _)| name.to_ascii_lowercase()).collect()
}
