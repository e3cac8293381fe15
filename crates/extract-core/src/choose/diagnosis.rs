//! Says how far a result can be trusted, with one warning for the likeliest cause of doubt.

use super::{Choice, stand_ins, walls};
use crate::types::{Options, Warning, WarningCode};
use crate::view::View;

/// Under this many characters, about a dozen words, a page says next to nothing.
pub(super) const LITTLE_SIZE: u32 = 60;
/// Under three in a hundred good results have less confidence than this.
const LOW_CONFIDENCE: f64 = 0.79;

pub(crate) struct Diagnosis {
    pub confidence: f64,
    pub warning: Option<Warning>,
}

impl Diagnosis {
    /// `content` is what was taken of the page, and `is_empty` says that it gave no blocks. Unless the caller said what to
    /// take, it was `detected` by a choice, with some confidence.
    pub fn of(
        page: &View<'_>,
        content: &View<'_>,
        detected: Option<(&Choice<'_>, f64)>,
        is_empty: bool,
        options: &Options,
    ) -> Self {
        use WarningCode::*;
        let confidence = detected.map_or(1.0, |(_, confidence)| confidence);
        let size = if detected.is_some() { page } else { content }.total_size();
        // What `exclude` has emptied looks like a shell too.
        let code = (stand_ins::find(page).filter(|&code| code != JavascriptShell || options.exclude.is_empty()))
            .or_else(|| walls::find(detected?.0))
            .or(is_empty.then_some(EmptyContent))
            // A caller who converts a snippet of HTML knows how short it is.
            .or((size < LITTLE_SIZE && options.selector.is_none() && !page.tree.is_fragment()).then_some(LittleContent))
            .or((confidence < LOW_CONFIDENCE).then_some(LowConfidence));
        let is_other_page = matches!(code, Some(BotChallenge | JavascriptShell | ErrorPage | LoginWall | EmptyContent));
        Self {
            confidence: if is_other_page { 0.0 } else { confidence },
            warning: code.map(|code| Warning::new(code, message(code, page, content, options))),
        }
    }
}

fn message(code: WarningCode, page: &View<'_>, content: &View<'_>, options: &Options) -> String {
    use WarningCode::*;
    const READ_MORE: &str = "set `scope` to `page` to read all that is visible, or name the content with `selector`";
    let remedy = if page.total_size() >= content.total_size() + LITTLE_SIZE {
        READ_MORE
    } else if options.exclude.is_empty() {
        "check that this is the page you meant, and that it needs no login"
    } else {
        "check that `exclude` does not match the content"
    };
    match (code, &options.selector) {
        (BotChallenge, _) => {
            "the site sent a check for robots in place of the page; open it in a browser and read the HTML from there"
                .into()
        }
        (JavascriptShell, _) => {
            "the page is a shell that JavaScript fills in; render it in a browser and read the HTML from there".into()
        }
        (ErrorPage, _) => {
            "the page says that it was not found or failed to load; check the address, or try later".into()
        }
        (LoginWall, _) => "the page asks for a login; sign in with a browser and read the HTML from there".into(),
        (Paywall, _) => "the text breaks off at a paywall; sign in with a browser and read the HTML from there".into(),
        (EmptyContent, Some(css)) if content.items.is_empty() => {
            format!("selector `{css}` matches only hidden or excluded elements; choose one that the page shows")
        }
        (EmptyContent, Some(css)) => {
            format!("what selector `{css}` matches shows no text; choose another element, or omit the selector")
        }
        (EmptyContent, None) => format!("no text was found; {remedy}"),
        (LittleContent, _) => format!("the content is only a few words; {remedy}"),
        _ => format!("the main content is hard to tell from the rest of this page; {READ_MORE}"),
    }
}
