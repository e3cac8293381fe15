//! Every part of a page from one parse, for the harness.

use super::Task;
use crate::base::Error;
use crate::budget::Pager;
use crate::run::Request;
use crate::types::{Extraction, Html, Options};

/// What [`crate::extract`] or [`crate::read_page`] gives for each cursor in turn, without the outline.
///
/// # Errors
/// Those of the call.
pub fn all_parts<'a>(task: Task, html: impl Into<Html<'a>>, options: &Options) -> Result<Vec<Extraction>, Error> {
    let call = crate::Extractor::new(options)?.for_task(task)?;
    let reading = Request::new(&call).read(html.into())?;
    let pager = Pager::new(&reading, &call.options)?;
    let mut parts = vec![pager.part(None, task == Task::ReadPage)?];
    while let Some(cursor) = parts.last().and_then(|part| part.next_cursor.clone()) {
        parts.push(pager.part(Some(&cursor), true)?);
    }
    Ok(parts)
}
