//! What a comment bot should know of a page, which depends on the kind of page it is.

#[cfg(feature = "feeds")]
mod feed;
mod llms_txt;

use url::Url;

use crate::base::Error;
use crate::base::schema::{choice, record};
use crate::budget::{Pager, header};
use crate::document::{Block, Reading};
use crate::render::render;
use crate::run::{Compiled, Request};
use crate::types::{Format, Html, Images, Kind, Links, Options, Scope, Warning, WarningCode};

const CHINESE_CAPTION: &str = "〔图：{}〕";
/// Where blog generators put a feed that the page does not declare.
const USUAL_FEEDS: [&str; 2] = ["/rss.xml", "/atom.xml"];
/// A page may declare a feed for each of its tags; the first few are the site's.
const MAX_WANTED_FEEDS: usize = 4;

record! {
    /// What a comment bot should know of a page.
    Context {
        /// The page's kind and title, then the text that fits that kind.
        content: String,
        /// The `url` option, else the page's canonical address.
        url: Option<String>,
        /// The title of the page, or of the post in a feed.
        title: Option<String>,
        /// What kind of page this is.
        kind: Kind,
        /// The length of `content` in Unicode scalar values.
        chars: usize,
        /// The length that `content` would have with no budget.
        total_chars: usize,
        /// Whether the budget cut the content.
        truncated: bool,
        /// Documents that would complete the content. Fetch them in turn and call again, until none is wanted.
        wants: Vec<Want>,
        /// What may make the content less than it should be.
        warnings: Vec<Warning>,
    }
}

record! {
    /// A document of the page's site, for the caller to fetch.
    Want {
        /// The option to pass its text in.
        option: SiteDocument,
        /// Its address, always on the page's own origin. If the page's address is unknown, only a path.
        url: String,
    }
}

choice! {
    /// The documents that a [`Want`] can ask for.
    SiteDocument {
        /// The site's RSS or Atom feed.
        Feed = "feed",
        /// The site's description of itself.
        LlmsTxt = "llms_txt",
    }
}

/// A post in a feed.
struct Entry {
    id: Option<String>,
    link: Option<String>,
    title: Option<String>,
    html: String,
}

#[cfg(not(feature = "feeds"))]
mod feed {
    pub(super) fn find(_: &str, _: &str) -> Result<super::Entry, String> {
        Err("`feed` cannot be read without the Rust crate's `feeds` feature".to_owned())
    }
}

pub(crate) fn build(html: Html<'_>, call: &Compiled) -> Result<Context, Error> {
    let (options, mut reading) = (&call.options, read(html, call)?);
    let post = options.post.clone().or_else(|| {
        let url = reading.metadata.url.as_ref().filter(|_| reading.kind == Kind::Feed)?;
        url.fragment().is_some_and(|id| !id.is_empty()).then(|| url.to_string())
    });
    let mut site = None;
    let mut wants = Vec::new();
    if let Some(post) = post {
        reading.kind = Kind::Feed;
        match options.feed.as_deref().map(|feed| feed::find(feed, &post)) {
            Some(Ok(entry)) => {
                let base = entry.link.filter(|link| Url::parse(link).is_ok());
                let url = base.or_else(|| reading.metadata.url.as_ref().map(Url::to_string));
                let whole = Options { url, scope: Scope::Page, selector: None, ..options.clone() };
                let whole = suited(&whole, &reading).unwrap_or(whole);
                let post = Request::new(&Compiled::default().with(whole)?).read(Html::from(&entry.html))?;
                (reading.blocks, reading.warnings) = (post.blocks, post.warnings);
                reading.metadata.title = entry.title.or(reading.metadata.title);
            }
            other => {
                let cause = other.and_then(Result::err).unwrap_or_else(|| "no `feed` was given".to_owned());
                reading.warnings.push(missing(format!("{cause}, so the whole page stands in for the post")));
                wants = feed_wants(&reading);
            }
        }
    } else if reading.kind == Kind::Guestbook {
        // The page's text is other visitors' words, which a bot must not take for the site's.
        let description = options.llms_txt.as_deref().and_then(llms_txt::read);
        if description.is_none() {
            let cause =
                if options.llms_txt.is_some() { "`llms_txt` has no description" } else { "no `llms_txt` was given" };
            reading.warnings.push(missing(format!("{cause}, so nothing is known of this guestbook's site")));
            let declared = reading.metadata.pointers.llms_txt.clone().filter(|url| is_on_site(&reading, url));
            let mut urls: Vec<_> = declared.into_iter().chain([on_site(&reading, "/llms.txt")]).collect();
            urls.dedup();
            wants.extend(urls.into_iter().map(|url| Want { option: SiteDocument::LlmsTxt, url }));
        }
        (site, reading.blocks) = description.unwrap_or_default();
    }

    let url = reading.metadata.url.as_ref().map(Url::as_str);
    let title = reading.metadata.title.as_deref();
    let fields =
        [("Kind: ", Some(reading.kind.as_str())), ("Title: ", title), ("Source: ", url), ("Site: ", site.as_deref())];
    let header = header::labelled(&fields, options.format);
    let part = Pager::with_header(reading.into(), options, header).part(options, false)?;
    let crate::types::Extraction { content, url, title, kind, chars, total_chars, truncated, warnings, .. } = part;
    Ok(Context { content, url, title, kind, chars, total_chars, truncated, wants, warnings })
}

/// The page's kind and language decide how it is best written, and are only known once it has been read.
fn read(html: Html<'_>, call: &Compiled) -> Result<Reading, Error> {
    let mut reading = Request::new(call).read(html)?;
    if let Some(options) = suited(&call.options, &reading) {
        reading = Request::new(&call.with(options)?).read(html)?;
    }
    if reading.blocks.first().and_then(crate::budget::heading_text) == reading.metadata.title
        && reading.metadata.title.is_some()
    {
        reading.blocks.remove(0);
    }
    Ok(reading)
}

/// `None` if the options suit the page as they are.
fn suited(given: &Options, page: &Reading) -> Option<Options> {
    let mut options = given.clone();
    if page.kind == Kind::Links && !given.is_given("links") {
        options.links = Links::Inline;
        options.format = if given.format == Format::Text { Format::Markdown } else { given.format };
    }
    // Avatars and thumbnails only repeat the names beside them.
    if matches!(page.kind, Kind::Links | Kind::Archive) && !given.is_given("images") {
        options.images = Images::None;
    }
    if !given.is_given("image_caption") && is_chinese(page.metadata.language.as_deref(), &page.blocks) {
        CHINESE_CAPTION.clone_into(&mut options.image_caption);
    }
    let look = |options: &Options| (options.links, options.images, options.image_caption.clone());
    (look(&options) != look(given)).then_some(options)
}

/// Themes often leave `lang="en"` on a Chinese blog, so the text decides when it is clear.
fn is_chinese(language: Option<&str>, blocks: &[Block]) -> bool {
    /// One character of Chinese says about as much as this many letters.
    const LETTERS_PER_HAN: usize = 3;
    /// Japanese has far more kana than one to this many Han characters.
    const HAN_PER_KANA: usize = 10;
    let text = render(blocks, Format::Text);
    let count = |test: fn(&char) -> bool| text.chars().filter(test).count();
    let han = count(|c| ('\u{4e00}'..='\u{9fff}').contains(c));
    let kana = count(|c| ('\u{3041}'..='\u{30ff}').contains(c));
    language.is_some_and(|tag| tag.split('-').next().is_some_and(|primary| primary.eq_ignore_ascii_case("zh")))
        || (han * LETTERS_PER_HAN > count(char::is_ascii_alphabetic) && kana * HAN_PER_KANA < han)
}

/// A page must not be able to send the caller to another host.
fn is_on_site(page: &Reading, address: &str) -> bool {
    match (&page.metadata.url, Url::parse(address)) {
        (Some(own), Ok(other)) => own.origin() == other.origin(),
        (None, Err(_)) => address.starts_with('/') && !address.starts_with("//") && !address.contains('\\'),
        _ => false,
    }
}

fn feed_wants(page: &Reading) -> Vec<Want> {
    let mut urls: Vec<_> =
        page.metadata.feeds.iter().filter(|feed| is_on_site(page, feed)).take(MAX_WANTED_FEEDS).cloned().collect();
    if urls.is_empty() {
        urls = USUAL_FEEDS.map(|path| on_site(page, path)).into();
    }
    urls.into_iter().map(|url| Want { option: SiteDocument::Feed, url }).collect()
}

fn on_site(page: &Reading, path: &str) -> String {
    page.metadata.url.as_ref().and_then(|url| url.join(path).ok()).map_or_else(|| path.to_owned(), String::from)
}

fn missing(message: String) -> Warning {
    Warning::new(WarningCode::MissingDocument, message)
}
