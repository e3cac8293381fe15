//! The result of reading a page, defined once for Rust, the command line and the bindings.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Block, Image, Link, Post, Product, Table};
use crate::base::schema::{choice, record};

record! {
    /// A page's content and what is known about it. Unknown metadata is `None`, never a guess.
    Extraction {
        /// The content, as Markdown or in the format asked for, with no trailing line feed.
        content: String,
        /// The `url` option, else the page's canonical address.
        url: Option<String>,
        /// The page's title, without the site's name.
        title: Option<String>,
        /// The author, or several separated by commas.
        author: Option<String>,
        /// The date of publication, in ISO 8601.
        published: Option<String>,
        /// The site's name.
        site: Option<String>,
        /// The language that the page declares, as a BCP 47 tag.
        language: Option<String>,
        /// The page's own summary.
        description: Option<String>,
        /// What kind of page this is.
        kind: Kind,
        /// The length of `content` in Unicode scalar values.
        chars: usize,
        /// The length that `content` would have with no budget.
        total_chars: usize,
        /// Whether a budget cut the content.
        truncated: bool,
        /// If the content was cut, the `cursor` that reads on.
        next_cursor: Option<String>,
        /// The content's sections, each with a selector that reads it. Empty unless a budget is set.
        outline: Vec<Region>,
        /// What may make the content less than the page seems to hold.
        warnings: Vec<Warning>,
        /// From 0 to 1: how well the detected content is likely to match the page's, as an F1 over words. It is 1 where
        /// `scope` or a selector says what to read, and 0 where the site sent something else in the page's place.
        confidence: f64 = "crate::types::unrated",
        /// The date of the last revision, in ISO 8601.
        modified: Option<String> = "Option::default",
        /// The page's tags or keywords.
        tags: Vec<String> = "Vec::new",
        /// The address of the picture that the page gives for sharing.
        image: Option<String> = "Option::default",
        /// The address that the page gives for itself.
        canonical: Option<String> = "Option::default",
        /// The address of the next page of the same article, thread or list.
        next_page: Option<String> = "Option::default",
        /// With language in `include`: the language that the content is written in, as a BCP 47 tag, if it is clear.
        detected_language: Option<String> = "Option::default",
        /// If `include` names them: every link that the page shows, in order.
        links: Option<Vec<Link>> = "Option::default",
        /// If `include` names them: the pictures in the whole content.
        images: Option<Vec<Image>> = "Option::default",
        /// If `include` names them: the tables in the whole content.
        tables: Option<Vec<Table>> = "Option::default",
        /// If `include` names them: a thread's posts, or any other page's comments.
        posts: Option<Vec<Post>> = "Option::default",
        /// If `include` names it: the one product that the page sells.
        product: Option<Product> = "Option::default",
        /// If `include` names it: each top-level object of the page's JSON-LD.
        linked_data: Option<Vec<Value>> = "Option::default",
        /// If `include` names them: the blocks of `content`, in order.
        blocks: Option<Vec<Block>> = "Option::default",
        /// With the option `refs`, a selector for each reference in the content.
        refs: BTreeMap<String, String> = "BTreeMap::new",
    }
}

record! {
    /// A section of the content, with its subsections.
    Region {
        /// Its heading. What comes before the first heading has none.
        heading: Option<String>,
        /// The heading's level from 1 to 6, or 0 without a heading.
        level: usize,
        /// Its length in the whole content.
        chars: usize,
        /// The `selector` that reads it.
        selector: String,
    }
}

choice! {
    /// What kind of page was read.
    Kind {
        /// A news story, essay or blog post.
        Article = "article",
        /// A manual or reference page.
        Documentation = "documentation",
        /// A thread of posts.
        Forum = "forum",
        /// One thing for sale.
        Product = "product",
        /// A shop's page of many products.
        Collection = "collection",
        /// An index of articles, courses, jobs or the like.
        Listing = "listing",
        /// A page that presents a company or its service.
        Service = "service",
        /// A blog's page of links to friends.
        Links = "links",
        /// A blog's list of all its posts.
        Archive = "archive",
        /// A blog's page for visitors' messages.
        Guestbook = "guestbook",
        /// A blog's page of short posts.
        Feed = "feed",
    }
}

record! {
    /// Something that did not stop the reading, but that the caller should know.
    Warning {
        /// A stable name for the cause.
        code: WarningCode,
        /// The cause and the remedy, in words.
        message: String,
    }
}

choice! {
    /// The causes of a [`Warning`].
    WarningCode {
        /// Nothing visible was found.
        EmptyContent = "empty_content",
        /// The page shows only a few words.
        LittleContent = "little_content",
        /// The page is a shell that JavaScript fills in.
        JavascriptShell = "javascript_shell",
        /// The page is a check for robots, not what was asked for.
        BotChallenge = "bot_challenge",
        /// Some bytes were not valid in the encoding used.
        UndecodableBytes = "undecodable_bytes",
        /// The page nests deeper than the limit, and was flattened.
        Flattened = "flattened",
        /// A link, image, formula or table was too long for the budget, and is written as text.
        Simplified = "simplified",
        /// Nothing on the page matches `query`, so its start is given.
        QueryUnmatched = "query_unmatched",
        /// The selector in `rules` for this site no longer matches, so the content was detected.
        StaleRule = "stale_rule",
        /// Several different pages of a batch gave this same content.
        RepeatedContent = "repeated_content",
        /// The feed or `llms.txt` that comment context needs was not given, or lacks what was wanted.
        MissingDocument = "missing_document",
        /// The page needed far more work than its size allows. Its text is kept, but addresses or structure may be lost.
        WorkLimit = "work_limit",
        /// The text is not in the page's markup, and was read from the data for its scripts.
        FromPageData = "from_page_data",
        /// An archive, a server or a saved file gave the command only a part of the page.
        PartialPage = "partial_page",
        /// The fetched page goes on to another, after too long a wait for the command to follow.
        LateRefresh = "late_refresh",
        /// The detected content may well lack much of the page's, or hold much else.
        LowConfidence = "low_confidence",
        /// The page says that what was asked for is not there.
        ErrorPage = "error_page",
        /// The page asks the reader to sign in, and shows little else.
        LoginWall = "login_wall",
        /// The text breaks off, and the rest is for subscribers.
        Paywall = "paywall",
        /// `since` is itself a list of changes, to a content that is not known here, so the whole content is given.
        UnknownSince = "unknown_since",
    }
}

/// The confidence of a stored result that has none.
pub(crate) fn unrated() -> f64 {
    1.0
}

impl Warning {
    pub(crate) fn new(code: WarningCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}
