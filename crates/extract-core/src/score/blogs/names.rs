//! What a page's title, address, class names and tags say of its place in a blog.

use crate::base::text::is_cjk;
use crate::lexicon::Words;
use crate::lexicon::blogs::{ABOUT, BLOG_FOLDERS, FILLERS, NAMES, Names, POST_FOLDERS, TOPIC_FOLDERS};
use crate::metadata::Metadata;
use crate::segment::{Layout, SegmentId};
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
    /// Its address is a post's, under a date or in a folder of posts, or its engine calls it one.
    pub is_post: bool,
    /// Its address is that of a list of posts: the home page, a later page, a month or a tag.
    pub is_index: bool,
    /// It has a post's title, and a date or the type of an article.
    pub is_titled_post: bool,
    /// It is at the top of the site, is no post, and is not the page about its owner.
    pub is_standing: bool,
}

impl Naming {
    /// Whether its address is a post's, and cannot be a list's too.
    pub fn is_only_post(&self) -> bool {
        self.is_post && !self.is_index
    }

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
        // `/2025/03/` and `/archives/2025/` list posts.
        let is_period = is_year(slug) || (slug.parse::<u8>().is_ok() && folders.iter().any(|part| is_year(part)));
        let is_in = |words: &Words| folders.last().is_some_and(|folder| words.has(folder));
        let is_dated = metadata.published.is_some() && !metadata.declares("og:website");
        let is_list = is_period || is_in(&TOPIC_FOLDERS) || (path.is_empty() && metadata.url.is_some());
        // Other engines call every page an article.
        let is_declared = is_dated && metadata.declares("og:article") && metadata.declares("generator:hexo");
        let in_post_folder =
            is_in(&POST_FOLDERS) || (is_in(&BLOG_FOLDERS) && !NAMES.iter().any(|names| names.words.has(slug)));
        let is_post = is_declared || (!is_list && (in_post_folder || folders.iter().any(|part| is_year(part))));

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
            let by_period = is_period && names.kind == Kind::Archive && path.iter().any(|part| names.words.has(part));
            by_title || by_class || by_period || names.words.has(slug) || (folders.is_empty() && names.slugs.has(slug))
        };
        let is_about = ABOUT.is_in(slug) || ABOUT.opens(title);
        Self {
            named: NAMES.iter().filter(is_named).map(|names| names.kind).collect(),
            is_post,
            // `/posts/2/` may be the second page or the second post.
            is_index: is_list || (in_post_folder && !is_declared && slug.parse::<u8>().is_ok()),
            is_titled_post: !is_list && !is_short && (is_dated || metadata.declares("og:article")),
            is_standing: path.len() == 1 && is_short && !is_dated && !is_about,
        }
    }
}

pub(super) fn is_year(text: &str) -> bool {
    text.len() == 4 && matches!(text.parse(), Ok(1990..2100_u16))
}

/// Whether a segment's last link leads to a tag or a category.
pub(super) fn is_topic(layout: &Layout<'_, '_>, index: SegmentId) -> bool {
    let href = layout.segments[index].link.and_then(|link| layout.view.node(link).attribute("href"));
    href.is_some_and(|href| {
        href.trim_end_matches('/').rsplit('/').nth(1).is_some_and(|folder| TOPIC_FOLDERS.has(folder))
    })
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
