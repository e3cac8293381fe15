//! Markdown and plain text, turned into the HTML that the core reads, so that budgets, chunks and every option apply.

use pulldown_cmark::{Event, Options, Parser, Tag, html};

/// What a page is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    #[default]
    Html,
    Markdown,
    Text,
}

impl Markup {
    pub fn converter(self) -> Option<fn(&str) -> String> {
        match self {
            Self::Html => None,
            Self::Markdown => Some(markdown),
            Self::Text => Some(text),
        }
    }
}

/// The tags that authors write within a line of Markdown. Any other is likelier a word, as in `Vec<T>` or `<your-key>`,
/// which a renderer would lose.
#[rustfmt::skip]
const INLINE_TAGS: [&str; 36] = [
    "a", "abbr", "b", "br", "cite", "code", "del", "details", "div", "em", "font", "i", "img", "ins", "kbd", "li", "mark",
    "ol", "p", "picture", "pre", "q", "rp", "rt", "ruby", "s", "samp", "small", "source", "span", "strong", "sub",
    "summary", "sup", "u", "ul",
];
/// Elements whose content is not shown as text. One that is left open would take the rest of the document with it.
#[rustfmt::skip]
const OPAQUE_TAGS: [&str; 18] = [
    "audio", "button", "canvas", "datalist", "dialog", "iframe", "noembed", "noframes", "noscript", "object", "plaintext",
    "script", "select", "style", "template", "textarea", "title", "video",
];
/// The fields of front matter that a page has a `<meta>` for.
const FIELDS: [(&str, &str); 4] = [
    ("title", "property=og:title"),
    ("description", "name=description"),
    ("author", "name=author"),
    ("date", "property=article:published_time"),
];

fn markdown(source: &str) -> String {
    let (fields, body) = front_matter(source).unwrap_or(("", source));
    let mut page = String::new();
    for (name, value) in fields.lines().filter_map(|line| line.split_once(": ")) {
        // These signs start a list, a map or a text of several lines.
        let is_scalar = !value.trim_start().starts_with(['[', '{', '|', '>']);
        if let Some((_, meta)) = FIELDS.iter().find(|(known, _)| is_scalar && *known == name) {
            page += &format!("<meta {meta} content=\"{}\">", escaped(unquoted(value.trim())));
        }
    }
    let gfm = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let parser = Parser::new_ext(body, gfm | Options::ENABLE_FOOTNOTES | Options::ENABLE_MATH);
    let mut is_text = false;
    let events = parser.into_offset_iter().map(|(event, span)| match event {
        Event::Start(Tag::HtmlBlock) if leaves_open(&body[span.clone()]) => {
            is_text = true;
            Event::Html("<p>".into())
        }
        Event::Html(line) if is_text => Event::Html((escaped(&line) + "<br>").into()),
        Event::End(_) if std::mem::take(&mut is_text) => Event::Html("</p>".into()),
        Event::InlineHtml(tag) if !is_markup(&tag) => Event::Text(tag),
        // As in `$5-$10` and `$HOME/$USER`.
        Event::InlineMath(text)
            if body[span.end..].starts_with(|next: char| next.is_ascii_alphanumeric() || next == '{') =>
        {
            Event::Text(format!("${text}$").into())
        }
        // As Pandoc writes them.
        Event::InlineMath(tex) => {
            Event::Html(format!(r#"<span class="math inline">\({}\)</span>"#, escaped(&tex)).into())
        }
        Event::DisplayMath(tex) => {
            Event::Html(format!(r#"<span class="math display">\[{}\]</span>"#, escaped(&tex)).into())
        }
        event => event,
    });
    html::push_html(&mut page, events);
    page
}

/// The YAML and what follows it. Text between two rules is not YAML.
fn front_matter(source: &str) -> Option<(&str, &str)> {
    let rest = source.strip_prefix("---\n").or_else(|| source.strip_prefix("---\r\n"))?;
    let (fields, body) = rest.split_once("\n---")?;
    let is_field = |line: &str| line.split_once(':').is_some_and(|(name, _)| !name.contains(' '));
    let goes_on = |line: &str| line.is_empty() || line.starts_with([' ', '-', '#', ']', '}']);
    let is_yaml = is_field(fields.lines().next()?) && fields.lines().all(|line| is_field(line) || goes_on(line));
    is_yaml.then_some((fields, body.trim_start_matches('-')))
}

fn unquoted(value: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}

/// Whether a block of HTML ends inside a comment or an opaque element, as `<script> tags are slow` and `<video/>` do.
fn leaves_open(block: &str) -> bool {
    let block = block.to_ascii_lowercase();
    let mut rest = block.as_str();
    while let Some((_, tag)) = rest.split_once('<') {
        let name = tag.split(|next: char| !next.is_ascii_alphanumeric() && next != '-').next().unwrap_or_default();
        let end = match tag.starts_with("!--") {
            true => "-->".to_owned(),
            false if OPAQUE_TAGS.contains(&name) => format!("</{name}"),
            false => String::new(),
        };
        let Some((_, after)) = tag.split_once(&end) else { return true };
        rest = after;
    }
    false
}

fn is_markup(tag: &str) -> bool {
    let name = tag.trim_start_matches(['<', '/']).split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default();
    tag.starts_with("<!--") || INLINE_TAGS.contains(&name) || name.eq_ignore_ascii_case("br")
}

/// Blank lines part the paragraphs, and every line break stays. Where spaces lay the text out, as in code and tables, it
/// is preformatted.
fn text(source: &str) -> String {
    let source = escaped(source).replace("\r\n", "\n").replace(['\r', '\u{c}'], "\n");
    let lines: Vec<_> = source.lines().map(str::trim_end).collect();
    let (mut page, mut in_pre) = (String::new(), false);
    for block in lines.split(|line| line.is_empty()).filter(|block| !block.is_empty()) {
        // A paragraph of prose may have its first line indented, and two spaces after a full stop.
        let is_indented = |line: &&str| line.starts_with([' ', '\t']);
        let has_columns = |line: &&str| line.trim_start().contains('\t') || line.trim_start().contains("   ");
        let is_laid_out = block[usize::from(!in_pre)..].iter().any(is_indented) || block.iter().any(has_columns);
        page += match (in_pre, is_laid_out) {
            (true, true) => "\n\n",
            (true, false) => "</pre><p>",
            (false, true) => "<pre>",
            (false, false) => "<p>",
        };
        page += &block.join(if is_laid_out { "\n" } else { "<br>" });
        in_pre = is_laid_out;
    }
    page
}

/// For text, or an attribute in double quotes.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
