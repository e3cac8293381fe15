//! Reads a story out of the page's data, where its markup has little or none of it.

mod flat;
mod flight;
mod sources;

use std::cell::OnceCell;

use super::hidden::weight;
use super::shown::Shown;
use super::{Convention, ItemId, View};
use crate::base::json::{Json, Value};
use crate::base::text::mentions;
use crate::lexicon::Words;
use crate::lexicon::folds::{ADDRESS_KEYS, ASIDE_KEYS, TEXT_KEYS, TITLE_KEYS};
use crate::parse::{self, Node, Tag};

/// By weight, as the others here. Less is a summary.
const MIN_STORY: usize = 300;
/// A page that shows more prose is not searched for an application's state, which is often most of its bytes.
const MAX_PROSE_WITH_STATE: usize = 600;
/// In letters. Fewer would match a name in a menu.
const MIN_TITLE: usize = 8;
/// So many letters of a sentence tell whether the page shows it.
const PROBE: usize = 40;
/// The sentences and the stories that are compared with the page.
const MAX_PROBES: usize = 64;
const MAX_STORIES: usize = 8;
const MAX_DEPTH: usize = 24;

/// The page's source with the missing text of its story put in, if the page's data has it.
pub(super) fn with_story(shown: &Shown<'_, '_>) -> Option<String> {
    let (view, mut best, mut headline, mut page) = (shown.view, String::new(), String::new(), None);
    sources::each(shown, &mut |data, is_linked| {
        let (json, page) = (Json::read(&[data]), page.get_or_insert_with(|| Page::of(view)));
        let titled = json.values().filter(|it| it.written().len() >= MIN_TITLE).filter_map(|it| {
            // A title may come in several forms, as `headlines.basic` and `title.rendered` do.
            let title = if TITLE_KEYS.has(it.key()) { it } else { it.parent() };
            (TITLE_KEYS.has(title.key()) && page.is_titled(&it.unescaped())).then(|| (Some(it), title.parent()))
        });
        let mut stories: Vec<_> = titled.take(MAX_STORIES).collect();
        if is_linked {
            // Several bodies are those of a list's entries, and one is the page's own whatever it is called.
            let bodies = json.objects_with("articleBody").map(|(_, story)| (story.get("headline"), story));
            let bodies: Vec<_> = bodies.take(2).collect();
            stories = if bodies.len() == 1 { bodies } else { stories };
            stories =
                stories.into_iter().filter_map(|(title, story)| Some((title, story.get("articleBody")?))).collect();
        }
        for (title, story) in stories {
            let mut html = String::new();
            gather(story, 0, &mut html);
            if html.len() > best.len() {
                (best, headline) =
                    (html, title.map(|title| title.unescaped().replace('<', "&lt;")).unwrap_or_default());
            }
        }
    });
    // What is sold is not shown to a visitor, whose page has the opening and an offer.
    let page = page?;
    let mut missing = page.missing(&best, shown).filter(|_| !is_paid(view))?;
    if !page.shows(view, &headline) && !shown.has_h1() && !missing.contains("<h1") {
        missing = format!("<h1>{headline}</h1>{missing}");
    }
    let (before, after) = view.tree.source().split_at(place(view));
    view.follows(Convention::PAGE_DATA).then(|| [before, "<div>", &missing, "</div>", after].concat())
}

fn is_paid(view: &View<'_>) -> bool {
    let is_linked = |script: &Node<'_>| script.attribute("type").is_some_and(|kind| mentions(&kind, "ld+json"));
    let scripts = view.tree.apparatus_of(Tag::Script).filter(is_linked);
    scripts.filter_map(Node::only_text).any(|data| {
        let value = data.split_once("\"isAccessibleForFree\"").map_or("", |(_, value)| value);
        value.trim_start_matches([' ', ':', '"']).starts_with(['f', 'F'])
    })
}

/// The letters of what a page shows, to compare its data with.
struct Page {
    titles: String,
    text: OnceCell<String>,
}

impl Page {
    fn of(view: &View<'_>) -> Self {
        let titles = view.tree.elements_where(|tag| matches!(tag, Tag::Title | Tag::H1)).take(MAX_STORIES);
        let titles: String = titles.flat_map(Node::texts).collect();
        Self { titles: letters(&titles).chars().take(1000).collect(), text: OnceCell::new() }
    }

    fn is_titled(&self, title: &str) -> bool {
        let title = letters(title);
        title.len() >= MIN_TITLE && self.titles.contains(&title)
    }

    fn shows(&self, view: &View<'_>, text: &str) -> bool {
        let probe: String = letters(text).chars().take(PROBE).collect();
        self.text.get_or_init(|| letters(&view.line(ItemId::FIRST))).contains(&probe)
    }

    /// The story from its first block that the page does not show, if that is most of what there is to read.
    fn missing(&self, html: &str, shown: &Shown<'_, '_>) -> Option<String> {
        let text_of = |html: &str| super::hidden::text(parse::parse(html, true).document());
        let least = MIN_STORY.max(2 * shown.prose()).max(shown.view.total_size() as usize / 3);
        let text = Some(html).filter(|html| html.len() >= least).map(text_of)?;
        let sentences: Vec<_> =
            text.split_inclusive(['.', '。']).filter(|it| it.len() >= PROBE).take(MAX_PROBES).collect();
        let known = sentences.iter().filter(|sentence| self.shows(shown.view, sentence)).count();
        let is_another_text = known == 0 && shown.prose() > MAX_PROSE_WITH_STATE;
        if weight(&text) < least || 2 * known >= sentences.len() || is_another_text {
            return None;
        }
        // A story that is one paragraph can only be cut between sentences.
        let is_one_paragraph = html.matches("</p>").nth(1).is_none() && html.matches('<').nth(2).is_none();
        let parts: &mut dyn Iterator<Item = &str> = match is_one_paragraph {
            true => &mut html.split_inclusive(['.', '。']),
            false => &mut html.split_inclusive("</p>"),
        };
        let opening: usize =
            parts.take(MAX_PROBES).take_while(|part| self.shows(shown.view, &text_of(part))).map(str::len).sum();
        Some(html[opening..].to_owned())
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Appends the text under a value as HTML. Editors store it as markup, as plain lines, or as a tree of typed blocks.
fn gather(value: Value<'_>, depth: usize, html: &mut String) {
    if !value.written().is_empty() {
        let text = value.lines();
        if !TEXT_KEYS.has(name_of(value)) || !text.contains([' ', '。', '，']) {
        } else if ["</p>", "<p>", "</div>", "<br"].iter().any(|tag| text.contains(tag)) {
            html.push_str(&text);
        } else {
            text.lines().filter(|line| weight(line) > 0).for_each(|line| html.extend(["<p>", &inline(line), "</p>"]));
        }
        return;
    }
    // An object with a title and an address of its own is another story.
    let has = |keys: &Words| value.members().any(|member| keys.closes(member.key()));
    let is_other = depth > 0 && ((has(&TITLE_KEYS) && has(&ADDRESS_KEYS)) || value.get("headline").is_some());
    if depth >= MAX_DEPTH || is_other {
        return;
    }
    if let Some(tag) = block_tag(value) {
        let pieces = value.inside().filter(|piece| TEXT_KEYS.has(name_of(*piece)));
        html.extend(["<", tag, ">", &inline(&pieces.map(Value::unescaped).collect::<String>()), "</", tag, ">"]);
    } else {
        value.members().filter(|it| !ASIDE_KEYS.opens(it.key())).for_each(|member| gather(member, depth + 1, html));
    }
}

/// A member of an array goes by the array's key.
fn name_of(value: Value<'_>) -> &str {
    if value.key().is_empty() { value.parent().key() } else { value.key() }
}

/// For a block whose pieces run on in one line.
fn block_tag(value: Value<'_>) -> Option<&'static str> {
    let kind = ["type", "nodeType", "_type"].into_iter().find_map(|key| value.get(key))?.written();
    if mentions(kind, "heading") || kind == "header" {
        Some("h2")
    } else {
        (mentions(kind, "paragraph") || matches!(kind, "p" | "block")).then_some("p")
    }
}

/// Text with an end tag is markup already. In other text, entities are common and `<` is a character.
fn inline(text: &str) -> String {
    if text.contains("</") { text.to_owned() } else { text.replace('<', "&lt;") }
}

/// Where in the source the story belongs: at the end of what holds the headline.
fn place(view: &View<'_>) -> usize {
    let source = view.tree.source().to_ascii_lowercase();
    let headline = view.ids().find(|&index| view.items[index].tag == Tag::H1 && view.size(index) > 0);
    let start = headline.and_then(|h1| view.node(h1).texts().find_map(|text| view.tree.range_of(text)));
    let start = start.map(|range| range.start).or_else(|| source.find("<h1")).filter(|_| headline.is_some());
    let find = |end_tag: &str| source[start.unwrap_or(0)..].find(end_tag).map(|at| at + start.unwrap_or(0));
    let mut around = headline.into_iter().flat_map(|h1| view.ancestors(h1));
    let (article_end, main_end) = (find("</article"), find("</main"));
    let within = around.find_map(|outer| match view.items[outer].tag {
        Tag::Article => article_end,
        Tag::Main => main_end,
        _ => None,
    });
    let after_headline = || headline.and(find("</h1>")).map(|at| at + "</h1>".len());
    within.or(main_end).or_else(after_headline).unwrap_or(source.len())
}
