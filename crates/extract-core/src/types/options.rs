//! Every option, defined once for Rust, the command line and the bindings.

use serde_json::Value;

use crate::base::schema::{Described, Field, FromValue, choice, help};
use crate::types::{Include, Kind, TokenCounter};

choice! {
    /// How much of the page to read.
    Scope {
        /// The main content.
        Main = "main",
        /// Everything visible.
        Page = "page",
    }
}

choice! {
    /// What the content is written as.
    Format {
        /// CommonMark with GFM tables, strikethrough and footnotes, and `$` math.
        Markdown = "markdown",
        /// Plain text, with no Markdown marks, addresses or images.
        Text = "text",
        /// Clean HTML with no scripts, styles or forms, which is well-formed XML too.
        Html = "html",
    }
}

choice! {
    /// How links are written in Markdown.
    Links {
        /// `[text](address)`.
        Inline = "inline",
        /// The text alone.
        Text = "text",
    }
}

choice! {
    /// How images are written.
    Images {
        /// `![alt](address)` in Markdown, nothing in text.
        Link = "link",
        /// Meaningful alt text, through the `image_caption` template.
        Caption = "caption",
        /// Not at all.
        None = "none",
    }
}

choice! {
    /// Which mistake to prefer when a part of the page may or may not be content.
    Favor {
        /// Neither.
        Balanced = "balanced",
        /// Leave it out.
        Precision = "precision",
        /// Keep it.
        Recall = "recall",
    }
}

choice! {
    /// Which part survives truncation.
    Keep {
        /// The start.
        Head = "head",
        /// The start and the end.
        Ends = "ends",
    }
}

choice! {
    /// What is written above the content to say where it came from.
    Header {
        /// Nothing.
        None = "none",
        /// A line each for the title and the address.
        Source = "source",
        /// The metadata, as YAML front matter.
        FrontMatter = "front_matter",
    }
}

/// Each entry is `name: stored type = default, |argument: type| stored value;`.
macro_rules! options {
    ($($(#[doc = $help:literal])* $name:ident: $kind:ty = $default:expr, |$argument:ident: $given:ty| $stored:expr;)*) => {
        /// How to read a page. Start from `Options::default()` and chain the methods.
        #[derive(Clone, Debug)]
        pub struct Options {
            $(pub(crate) $name: $kind,)*
            pub(crate) count_tokens: Option<TokenCounter>,
            /// The names of the options that the caller set, since functions differ in their defaults.
            pub(crate) given: Vec<&'static str>,
        }

        impl Default for Options {
            fn default() -> Self {
                Self { $($name: $default,)* count_tokens: None, given: Vec::new() }
            }
        }

        impl Options {
            pub(crate) const FIELDS: &[Field] = &[$(
                Field {
                    name: stringify!($name),
                    kind: <$kind as Described>::TYPE,
                    help: help(concat!($($help),*)),
                    has_default: true,
                },
            )*];

            $(
                $(#[doc = $help])*
                #[must_use]
                pub fn $name(mut self, $argument: $given) -> Self {
                    self.$name = $stored;
                    self.note_given(stringify!($name));
                    self
                }
            )*

            /// The names and values of the options that are not at their defaults, nor among `except`. So a new option
            /// changes nothing here until it is used.
            pub(crate) fn describe(&self, except: &[&str]) -> String {
                let default = Self::default();
                let mut text = if self.count_tokens.is_some() { "count_tokens;" } else { "" }.to_owned();
                let mut add = |name: &str, value: Value| text.extend([name, "=", &value.to_string(), ";"]);
                $(if self.$name != default.$name && !except.contains(&stringify!($name)) {
                    add(stringify!($name), serde_json::json!(self.$name));
                })*
                text
            }

            /// Returns `None` if there is no such option, or the value does not fit it.
            pub(crate) fn assign(&mut self, name: &str, value: &Value) -> Option<()> {
                match name {
                    $(stringify!($name) => {
                        self.$name = FromValue::from_value(value)?;
                        self.note_given(stringify!($name));
                    })*
                    _ => return None,
                }
                Some(())
            }
        }
    };
}

options! {
    /// The page's address, the base for its links. Without it, the page's canonical address serves.
    url: Option<String> = None, |url: impl Into<String>| Some(url.into());
    /// Read the main content (the default), or everything visible on the page.
    scope: Scope = Scope::Main, |scope: Scope| scope;
    /// Read exactly the elements that match this CSS selector. No match is an error.
    selector: Option<String> = None, |css: impl Into<String>| Some(css.into());
    /// Leave out the elements that match these CSS selectors.
    exclude: Vec<String> = Vec::new(),
        |selectors: impl IntoIterator<Item = impl Into<String>>| selectors.into_iter().map(Into::into).collect();
    /// Write Markdown (the default), plain text with no marks, addresses or images, or clean HTML.
    format: Format = Format::Markdown, |format: Format| format;
    /// Write links with their addresses (the default), or as their text alone.
    links: Links = Links::Inline, |links: Links| links;
    /// Write images as Markdown links (the default), as captions made from their alt text, or not at all.
    images: Images = Images::Link, |images: Images| images;
    /// The template for captions, with `{}` where the alt text goes. The default is `(Image: {})`.
    image_caption: String = "(Image: {})".to_owned(), |template: impl Into<String>| template.into();
    /// Lead the main content with its headline (the default). Off gives the body alone: no headline, byline or
    /// dateline.
    title: bool = true, |on: bool| on;
    /// Add readers' comments to the main content. A forum's posts are content either way.
    comments: bool = false, |on: bool| on;
    /// Describe controls, as in `[button Pay, disabled]`, with open dialogs and messages first. Passwords and card
    /// numbers are never written.
    controls: bool = false, |on: bool| on;
    /// Give each link and control a reference, as in `[e12 button Pay]`, and a selector for each in the result. It turns
    /// `controls` on, and reads the page as it stands, with closed panels closed.
    refs: bool = false, |on: bool| on;
    /// The content of an earlier result for this page. Only the lines that have changed since are given.
    since: Option<String> = None, |content: impl Into<String>| Some(content.into());
    /// Read the page's text by a short, frozen set of rules, without the conventions for formulas, footnotes, panels
    /// and the like.
    literal: bool = false, |on: bool| on;
    /// Where a part may or may not be main content, leave it out (precision) or keep it (recall). The default is
    /// balanced.
    favor: Favor = Favor::Balanced, |favor: Favor| favor;
    /// What kind of page this is, if you know. By default it is detected.
    kind: Option<Kind> = None, |kind: Kind| Some(kind);
    /// Start with nothing (the default), with lines for the title and address, or with YAML front matter.
    header: Header = Header::None, |header: Header| header;
    /// The most characters to return, the truncation marker included. There is no cap by default.
    max_chars: Option<usize> = None, |count: usize| Some(count);
    /// The most tokens to return, the header and marker included. They are o200k tokens unless you give a counting
    /// function.
    max_tokens: Option<usize> = None, |count: usize| Some(count);
    /// When truncating, keep the start (the default), or both ends.
    keep: Keep = Keep::Head, |keep: Keep| keep;
    /// Read on from an earlier result's `next_cursor`. The page and the other options must be the same.
    cursor: Option<String> = None, |cursor: impl Into<String>| Some(cursor.into());
    /// Spend the budget on the sections that best answer this question.
    query: Option<String> = None, |question: impl Into<String>| Some(question.into());
    /// For chunks: how much of a section's last chunk to repeat in its next. It counts tokens if `max_tokens` is set,
    /// else characters.
    overlap: usize = 0, |count: usize| count;
    /// For chunks: one with fewer characters than this joins a neighbour, if the two fit. The default is a fifth of
    /// a chunk, and at most 200.
    min_chars: Option<usize> = None, |count: usize| Some(count);
    /// Also give these parts of the page as data, each in the result's field of that name.
    include: Vec<Include> = Vec::new(), |results: impl IntoIterator<Item = Include>| results.into_iter().collect();
    /// Selectors, exclusions and kinds by site and path, as JSON.
    rules: Option<String> = None, |json: impl Into<String>| Some(json.into());
    /// For comment context: the id or link of a post that has no page of its own, to look up in the site's feed.
    post: Option<String> = None, |id: impl Into<String>| Some(id.into());
    /// For comment context: the site's RSS or Atom feed.
    feed: Option<String> = None, |xml: impl Into<String>| Some(xml.into());
    /// For comment context: the site's /llms.txt.
    llms_txt: Option<String> = None, |text: impl Into<String>| Some(text.into());
    /// The encoding of a page given as bytes, such as an HTTP charset. A byte order mark overrides it.
    encoding: Option<String> = None, |label: impl Into<String>| Some(label.into());
}

impl Options {
    /// Counts tokens for `max_tokens` with this function, in place of o200k. It is called on the caller's thread, a
    /// few dozen times for each part. If it fails, so does the call, with [`crate::ErrorKind::CounterFailed`].
    #[must_use]
    pub fn count_tokens<E: std::fmt::Display>(
        mut self,
        count: impl Fn(&str) -> Result<usize, E> + Send + Sync + 'static,
    ) -> Self {
        self.count_tokens = Some(TokenCounter::new(count));
        self
    }

    pub(crate) fn is_given(&self, name: &str) -> bool {
        self.given.contains(&name)
    }

    fn note_given(&mut self, name: &'static str) {
        if !self.is_given(name) {
            self.given.push(name);
        }
    }
}
