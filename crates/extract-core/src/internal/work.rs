//! How near a page comes to its budget of work.

use crate::base::Error;
use crate::run::{Compiled, Request};
use crate::types::{Html, Options};

/// The steps, repeats and parts that reading a page asks for, each in thousandths of what it may have.
///
/// # Errors
/// As for [`crate::extract`].
pub fn work_shares<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<[u64; 3], Error> {
    let mut shares = [0; 3];
    Request::new(&Compiled::default().with(options.clone())?).read_observed(html.into(), &mut |trace| {
        let work = &trace.layout.view.tree.work;
        shares = [&work.steps, &work.repeats, &work.parts].map(|allowance| allowance.share_asked());
    })?;
    Ok(shares)
}
