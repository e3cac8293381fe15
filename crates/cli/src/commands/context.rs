//! `pagelens context`.

use std::borrow::Cow;

use pagelens::binding::{Spelling, Task, given_url, options_of, set_option};
use pagelens::{Extractor, Html, Warning};

use crate::batch::Batch;
use crate::failure::{Failure, Status, Stop};
use crate::flags::OptionFlags;
use crate::http::Fetcher;
use crate::output::Report;

/// Print what a comment bot should know of each page, fetching the site's feed or llms.txt if it needs them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Context {
    #[command(flatten)]
    batch: Batch,
    /// Fetch no feed or llms.txt
    #[arg(long, help_heading = "Fetching")]
    offline: bool,
    #[command(flatten)]
    options: OptionFlags,
}

const EXAMPLES: &str = "\
Examples:
  pagelens context https://example.com/posts/tides/
  pagelens context https://example.com/memos/ --post note-7
  pagelens context guestbook.html --llms-txt public/llms.txt --offline";

impl Context {
    pub fn run(self) -> Result<Status, Stop> {
        self.options.check_for(Task::CommentContext)?;
        let fetcher = (!self.offline).then(|| Fetcher::new(self.batch.fetching()));
        let flags = self.options.clone();
        self.batch
            .run("context", &self.options, move |html, extractor| complete(html, extractor, &flags, fetcher.as_ref()))
    }
}

/// Tries the wanted documents in turn, until none is wanted.
fn complete(
    html: Html<'_>,
    extractor: &Extractor,
    flags: &OptionFlags,
    fetcher: Option<&Fetcher>,
) -> Result<pagelens::Context, Failure> {
    let (mut context, options) = (extractor.comment_context(html)?, options_of(Some(extractor)));
    // A saved page's own word for its address is no reason to contact a host.
    let Some(fetcher) = fetcher.filter(|_| given_url(&options).is_some()) else { return Ok(context) };
    let mut failures = String::new();
    for want in context.wants.clone().iter().filter(|want| flags.given(want.option.as_str()).is_none()) {
        match fetcher.fetch_text(&want.url) {
            Ok(text) => {
                let mut options = options.clone();
                set_option(&mut options, want.option.as_str(), &text.into(), Spelling::Snake)?;
                context = extractor.with(|_| options)?.comment_context(html)?;
            }
            Err(failure) => failures.extend(["; ", &want.url, ": ", &failure.message]),
        }
        if context.wants.is_empty() {
            break;
        }
    }
    for warning in context.warnings.iter_mut().filter(|it| it.code == pagelens::WarningCode::MissingDocument) {
        warning.message.push_str(&failures);
    }
    Ok(context)
}

impl Report for pagelens::Context {
    fn text(&self) -> Cow<'_, str> {
        Cow::Borrowed(&self.content)
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
