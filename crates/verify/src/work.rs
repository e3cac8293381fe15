//! Checks that real pages stay far from their work budget.

use anyhow::Result;
use pagelens::internal::work_shares;
use pagelens::{Options, Scope};

use crate::pages::Verdict;

/// In thousandths of the budget.
const MAX_SHARE: u64 = 250;
/// Relative links repeat the address, so it is a long one.
const URL: &str = "https://www.example.com/news/2024/01/a-rather-long-slug-of-an-ordinary-story-about-the-harbour/";

/// Reads a page's main content with all that can be added to it, and then the whole page.
///
/// # Errors
/// If the page cannot be read.
pub fn judge(page: &[u8]) -> Result<Verdict> {
    for scope in [Scope::Main, Scope::Page] {
        let shares = work_shares(page, &Options::default().url(URL).scope(scope).comments(true).controls(true))?;
        if shares.iter().any(|&share| share > MAX_SHARE) {
            return Ok(Verdict::Broken(format!("uses {shares:?} thousandths of its steps, repeats and parts")));
        }
    }
    Ok(Verdict::Identical)
}
