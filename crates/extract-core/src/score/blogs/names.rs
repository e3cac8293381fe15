//! What a page's title, address and class names say of its place in a blog.

use crate::base::text::is_cjk;
use crate::lexicon::blogs::{ABOUT, FILLERS, NAMES, Names, POST_FOLDERS};
use crate::metadata::Metadata;
use crate::segment::Layout;
use crate::types::Kind;

/// A longer title is that of an article about the thing, such as "How I built my guestbook".
const MAX_TITLE_WORDS: usize = 3;
const MAX_TITLE_CHARS: usize = 24;
const MAX_CJK_TITLE_CHARS: usize = 8;
/// Room around a Chinese name for words such as "my" and "little", but not for a subject.
const MAX_CJK_AROUND: usize = 4;
/// A class name only speaks for the page if its element holds this much of it, out of 255.
const MIN_SHARE: u8 = 50;

pub(super) struct Naming {
    /// The kinds that the page is named for. A name is a hint: the page must have the kind's shape too.
    pub named: Vec<Kind>,
    /// Its address is a post's, under a date or in a folder of posts.
    pub is_post: bool,
    /// It has a post's title, and a date or the type of an article.
    pub is_titled_post: bool,
    /// It is at the top of the site, is no post, and is not the page about its owner.
    pub is_standing: bool,
}

impl Naming {
    pub fn of(layout: &Layout<'_, '_>, metadata: &Metadata) -> Self {
        let title = metadata.title.as_deref().unwrap_or("");
        let mut path: Vec<&str> = metadata.url.iter().flat_map(|url| url.path().split('/')).collect();
        path.retain(|part| !part.is_empty() && !part.starts_with("index."));
        if let [.., "page", number] = *path
            && number.parse::<u16>().is_ok()
        {
            path.truncate(path.len() - 2);
        }
        let (slug, folders) =
            path.split_last().map_or(("", &[][..]), |(last, rest)| (last.trim_end_matches(".html"), rest));
        let is_year = |part: &str| part.len() == 4 && matches!(part.parse(), Ok(1990..2100_u16));
        // `/2025/03/` and `/archives/2025/` list posts.
        let is_period = is_year(slug) || (slug.parse::<u8>().is_ok() && folders.iter().any(|part| is_year(part)));
        let in_post_folder = folders.last().is_some_and(|folder| POST_FOLDERS.has(folder));
        let is_post = !is_period && (in_post_folder || folders.iter().any(|part| is_year(part)));

        let labels = labels(title);
        let is_short = !labels.is_empty() && labels.len() <= 2 && labels.iter().all(|label| is_short(label));
        let large = || {
            layout.scopes.iter().filter(|scope| scope.share >= MIN_SHARE).flat_map(|scope| &layout.names[scope.names()])
        };
        let is_named = |names: &&Names| {
            let by_title = is_short && labels.iter().all(|label| is_name(label, names));
            if is_post {
                // Some blogs keep such a page among their posts. A post called "Notes" is more likely a post.
                let by_slug = is_short && names.kind != Kind::Guestbook && names.words.has(slug);
                return (by_title || by_slug) && names.kind != Kind::Feed;
            }
            // A long title is a post's, and its theme's `archive` class is on the list beside it.
            let by_class = (is_short || title.is_empty()) && large().any(|name| names.classes.hashes.contains(name));
            by_title || by_class || names.words.has(slug) || (folders.is_empty() && names.slugs.has(slug))
        };
        let declares = |name: &str| metadata.declared_types.iter().any(|declared| declared == name);
        let is_dated = metadata.published.is_some() && !declares("og:website");
        let is_about = ABOUT.is_in(slug) || ABOUT.opens(title);
        Self {
            named: NAMES.iter().filter(is_named).map(|names| names.kind).collect(),
            is_post,
            is_titled_post: !is_short && (is_dated || declares("og:article")),
            is_standing: path.len() == 1 && is_short && !is_dated && !is_about,
        }
    }
}

/// A title's words in each script, without the marks and emoji around them: `✍ 留言 | Guestbook` has two.
fn labels(title: &str) -> Vec<String> {
    let chars: Vec<char> = title.chars().map(|c| if c == '’' { '\'' } else { c }).collect();
    let script = |c: char| (c.is_alphanumeric() || matches!(c, ' ' | '\'' | '-' | '&')).then(|| is_cjk(c));
    let runs = chars.chunk_by(|&a, &b| script(a) == script(b)).map(String::from_iter);
    runs.map(|run| run.trim_matches(|c: char| !c.is_alphanumeric()).to_owned()).filter(|run| !run.is_empty()).collect()
}

fn is_short(label: &str) -> bool {
    let limit = if label.contains(is_cjk) { MAX_CJK_TITLE_CHARS } else { MAX_TITLE_CHARS };
    label.chars().count() <= limit && label.split(' ').count() <= MAX_TITLE_WORDS
}

fn is_name(label: &str, names: &Names) -> bool {
    let mut words = label.split(' ').filter(|word| !FILLERS.has(word)).peekable();
    // "Useful links" are links, but "Release notes" are no feed, and "Error messages" no guestbook.
    let by_words = match names.kind {
        Kind::Feed | Kind::Guestbook => words.peek().is_some() && words.all(|word| names.words.has(word)),
        _ => words.any(|word| names.words.has(word)),
    };
    let is_mostly = |(at, _)| {
        let around = |rest: &str| label[..at].chars().count() + rest.chars().count();
        names.phrases.after(&label[at..]).any(|rest| !label.contains(is_cjk) || around(rest) <= MAX_CJK_AROUND)
    };
    by_words || label.char_indices().any(is_mostly)
}
