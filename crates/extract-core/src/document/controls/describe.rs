//! Puts each description together, and settles where it is written and which text it stands for.

use super::forgery::{bracketed, contained};
use super::name::{MAX_NAME_SIZE, Name, attribute, clipped, icon};
use super::{Describer, Marker, Step, state};
use crate::aria::{Kind, Role, has_role, is_on};
use crate::base::ids::Span;
use crate::document::image::is_tiny;
use crate::lexicon::names::NOT_EMBEDS;
use crate::lexicon::screens::ERRORS;
use crate::parse::{Node, Tag};
use crate::screen::Fold;
use crate::secrets::{MASK, WITHHELD};
use crate::view::{ItemId, Layer, Marks};

/// A control with more text is a card: its first line names it, and the rest follows as text.
const MAX_WHOLE_SIZE: u32 = 120;
/// An item of a list that says where the user is.
const CURRENT_ITEM: Role = Role { word: "item", kind: Kind::Action };

/// The part of an element that its description stands for.
struct Title {
    items: Span<ItemId>,
    /// The items are all that is in the element.
    is_whole: bool,
    /// They are not in a link or control of their own, which needs them.
    is_own: bool,
}

impl<'t> Describer<'_, 't> {
    /// The text that opens a dialog. A menu is described like any other control.
    pub(super) fn dialog(&mut self, layer: Layer) -> String {
        let name = self.namer.given(self.page.node(layer.item), Role::LINK);
        for &source in name.sources.iter().filter(|&&source| self.page.holds(layer.item, source)) {
            self.absorb_label(source);
        }
        words(None, layer.word, &name.text) + if layer.is_modal { ", modal" } else { "" }
    }

    pub(super) fn fold(&mut self, fold: &Fold) {
        let element = self.page.node(fold.item);
        let mut text = words(None, "menu", &self.namer.given(element, Role::LINK).text);
        text += &format!(", {} link{} folded", fold.entries, if fold.entries == 1 { "" } else { "s" });
        if let Some(selector) = self.references.selector(element) {
            text.extend(["; read with selector \"", &selector, "\""]);
        }
        self.add(fold.item, text);
    }

    pub(super) fn notice(&mut self, item: ItemId, word: &str) {
        let first_text = self.page.text_at(self.page.size_before(item));
        if self.keeps(item) && self.step(first_text) == Step::Read {
            let title = self.title(item, MAX_NAME_SIZE);
            let text = if title.is_own { self.namer.content(title.items, false) } else { String::new() };
            let text = [word, " ", &bracketed(&text)].concat().trim_end().to_owned();
            self.place(item, &title, Marker { text, link: None, spaces: [true; 2] });
        }
    }

    pub(super) fn element(&mut self, index: ItemId) {
        let Some((control, role)) = self.role(index) else { return };
        let mut states = state::states(control, role);
        if role.kind == Kind::Cell && !self.is_worth_a_marker(index, &states) {
            return;
        }
        let is_kept = self.keeps(index);
        let wants_reference = self.options.refs && role.takes_input() && role != CURRENT_ITEM;
        let reference = if wants_reference { self.references.next(self.page.node(index), is_kept) } else { None };
        let is_link = role == Role::LINK && control.tag() == Tag::A;
        if is_link && states.is_empty() && self.is_in_current_item(index) {
            states.push("current");
        }
        let is_plain_link = is_link && !states.contains(&"current");
        if !is_kept || (is_plain_link && reference.is_none()) {
            return;
        }
        let mut name = self.namer.given(control, role);
        if role.kind == Kind::Group {
            // A row of tabs or buttons with no name says nothing that its members do not.
            let is_telling =
                !name.text.is_empty() || matches!(role.word, "listbox" | "menu" | "tree" | "grid" | "treegrid");
            if is_telling && self.has_interactive(index) {
                self.absorb_labels(&name, index);
                self.add(index, words(reference, role.word, &name.text));
            }
            return;
        }

        let title = self.title(index, if role.kind == Kind::Field { MAX_NAME_SIZE } else { MAX_WHOLE_SIZE });
        // A manual puts whole signatures into summaries, and what they open is given anyway.
        if control.tag() == Tag::Summary && !title.is_whole && !self.options.refs {
            return;
        }
        let (mut details, shown) = (Vec::new(), self.namer.content(title.items, false));
        let mut value = None;
        let is_label = self.page.items[index].tag == Tag::Label;
        if matches!(role.kind, Kind::Field | Kind::Range) && !is_label {
            let is_masked =
                self.page.items[title.items].iter().any(|item| item.is(Marks::TEXT) && item.text.contains(MASK));
            let own = if is_masked { WITHHELD.to_owned() } else { shown.clone() };
            value =
                state::value(control, role, &mut details).or(Some(own).filter(|it| !it.is_empty() && title.is_whole));
        } else if name.text.is_empty() {
            name.text = self.namer.content(title.items, true);
        }
        if name.text.is_empty() {
            name = self.namer.last_resort(index, control, role);
        }
        if role.kind == Kind::Toggle && Some(&name.text) == attribute(control, &["name"]).as_ref() {
            // Radio buttons share a name, so without a label only the value tells them apart.
            value = attribute(control, &["value"]);
        }
        let is_editor = role.kind == Kind::Field && !title.is_whole;
        let title = if is_editor { Title { items: Span::default(), ..title } } else { title };
        if value.is_none() && !is_editor {
            let hint = attribute(control, &["placeholder", "aria-placeholder"]).filter(|hint| *hint != name.text);
            details.extend(hint.map(|hint| format!("placeholder {}", contained(&hint))));
            // What a button shows, such as a count, may be missing from its name.
            if shown.chars().any(char::is_alphanumeric) && shown != "x" && shown != "X" && !repeats(&name.text, &shown)
            {
                name.text = format!("{} ({shown})", clipped(name.text));
            }
        }
        if role.word == "treeitem" && self.page.items[index].tag != Tag::Li {
            let depth =
                self.page.ancestors(index).filter(|&outer| has_role(self.page.node(outer), &["treeitem"])).count();
            let level = attribute(control, &["aria-level"]).and_then(|it| it.parse().ok()).unwrap_or(depth + 1);
            details.extend((level > 1).then(|| format!("level {level}")));
        }
        if name.text.is_empty() && role.kind == Kind::Action {
            details.extend(icon(control).map(|drawn| format!("icon {drawn}")));
        }

        let mut text = words(reference, role.word, &name.text);
        value.inspect(|value| text.extend([" = ", &contained(value)]));
        states.into_iter().map(String::from).chain(details).for_each(|note| text.extend([", ", &bracketed(&note)]));
        self.absorb_labels(&name, index);
        let link = matches!(control.tag(), Tag::A | Tag::Iframe).then_some(control.id);
        let spaces = if is_plain_link { self.edges(index) } else { [true; 2] };
        let anchor = self.place(index, &title, Marker { text, link, spaces });
        self.messages(control, anchor);
    }

    /// The control that an item is or stands for, and its role.
    fn role(&self, index: ItemId) -> Option<(Node<'t>, Role)> {
        let (item, element) = (&self.page.items[index], self.page.node(index));
        if item.is(Marks::TEXT) {
            return None;
        }
        if item.is(Marks::CONTROL) {
            let input = if item.tag == Tag::Label { self.namer.ids.labelled(element) } else { None };
            let control = input.filter(|&input| self.namer.item(input).is_none()).unwrap_or(element);
            let role = Role::of(control).filter(|role| role.kind != Kind::Group).unwrap_or(Role::CLICKABLE);
            let is_advert = || attribute(element, &["src", "title"]).is_some_and(|it| NOT_EMBEDS.is_in(&it));
            let is_unseen = role.kind == Kind::Surface && (is_tiny(element) || (!self.options.refs && is_advert()));
            return (!is_unseen).then_some((control, role));
        }
        let role = if self.page.is_interactive(index) { Some(Role::LINK) } else { Role::of(element) };
        let is_current = || is_on(element, "aria-current") && self.page.size(index) > 0 && !self.has_interactive(index);
        Some((element, role.or_else(|| is_current().then_some(CURRENT_ITEM))?))
    }

    /// Many menus and pagers say so only by a class, which is worth words to a caller that clicks.
    fn is_in_current_item(&self, link: ItemId) -> bool {
        let (own, around) = (self.page.node(link), self.page.node(self.page.parent(link)));
        let is_active = own.has_class("active") || (around.tag() == Tag::Li && around.has_class("active"));
        is_on(around, "aria-current") || (self.options.refs && is_active)
    }

    /// Most cells of a grid only hold text or another control.
    fn is_worth_a_marker(&self, cell: ItemId, states: &[&str]) -> bool {
        let has_state = states.iter().any(|state| !matches!(*state, "readonly" | "disabled"));
        let is_row = self.page.items[cell].tag == Tag::Tr;
        let is_target = match is_row {
            true => crate::aria::is_noted(self.page.node(cell), "clickable"),
            false => !self.has_interactive(cell) && self.page.size(cell) > 0,
        };
        has_state || (self.options.refs && is_target)
    }

    fn title(&self, index: ItemId, max_whole: u32) -> Title {
        let (page, all) = (self.page, self.page.descendants(index));
        let heading = page.search(all).find(|&inner| page.items[inner].tag.is_heading() && page.size(inner) > 0);
        let is_row = page.items[index].tag == Tag::Tr;
        let is_code = page.items[index].is(Marks::CODE_BLOCK);
        if page.size(index) <= max_whole && heading.is_none() && !self.has_interactive(index) && !is_row {
            return Title { items: all, is_whole: true, is_own: true };
        }
        if page.size(index) == 0 || is_row || is_code {
            return Title { items: Span::default(), is_whole: false, is_own: false };
        }
        let first = page.text_at(page.size_before(heading.unwrap_or(index)));
        let around = || page.ancestors(first).take_while(|&outer| outer > index);
        let holder = around().filter(|&outer| page.is_interactive(outer)).last();
        let line = holder.or(heading).or_else(|| around().find(|&outer| page.items[outer].is(Marks::BLOCK)));
        let rest = first.to(page.end(line.unwrap_or(index)));
        let ends_line = |&inner: &ItemId| page.items[inner].is(Marks::BLOCK) || page.is_interactive(inner);
        let end = page.search(rest).find(ends_line).unwrap_or(rest.end);
        let is_short = page.size_before(end) - page.size_before(first) <= MAX_NAME_SIZE;
        Title { items: first.to(if is_short { end } else { first }), is_whole: false, is_own: holder.is_none() }
    }

    /// Ties a marker to the item at which it is written, and gives that item.
    fn place(&mut self, index: ItemId, title: &Title, marker: Marker) -> ItemId {
        let (page, tag) = (self.page, self.page.items[index].tag);
        // These are written as what they are, with the marker inside.
        let is_structure = matches!(tag, Tag::Li | Tag::Tr) || tag.is_cell() || tag.is_heading();
        let is_written = |&inner: &ItemId| {
            self.keeps(inner)
                && (page.is_interactive(inner) || (page.items[inner].is(Marks::TEXT) && page.size(inner) > 0))
        };
        let inside = match (title.is_whole, is_structure) {
            (true, false) => None,
            (true, true) => title.items.iter().find(|&inner| self.keeps(inner)),
            (false, _) if title.is_own => page.search(title.items).find(is_written),
            (false, true) => page.search(page.descendants(index)).find(is_written),
            (false, false) => None,
        };
        if title.is_whole {
            self.absorb(if is_structure { title.items } else { page.subtree(index) });
        } else {
            let texts = title.items.filter(|&inner| title.is_own && page.items[inner].is(Marks::TEXT));
            texts.for_each(|inner| self.absorb(inner.to(inner + 1)));
            if tag == Tag::A {
                self.controls.steps[page.items[index].node.index()] = Step::Into;
            }
        }
        let anchor = inside.unwrap_or(index);
        self.controls.markers.push((page.items[anchor].node, marker));
        anchor
    }

    /// Writes what is wrong with a field after it, wherever the page has that.
    fn messages(&mut self, control: Node<'t>, anchor: ItemId) {
        let (page, is_invalid) = (self.page, state::is_invalid(control));
        let mut sources = if is_invalid { self.namer.ids.referred(control, "aria-errormessage") } else { Vec::new() };
        sources.extend(self.namer.ids.referred(control, "aria-describedby"));
        let mut messages = Vec::new();
        for source in sources {
            let Some(item) = self.namer.item(source) else { continue };
            let is_error = is_invalid || has_role(source, &["alert"]) || page.is_named(item, &ERRORS);
            if is_error
                && (1..=MAX_NAME_SIZE).contains(&page.size(item))
                && self.step(item) == Step::Read
                && !page.holds(item, anchor)
                && !page.is_interactive(item)
            {
                messages.push(self.namer.content(page.descendants(item), false));
                self.absorb_label(item);
            }
        }
        if messages.is_empty() {
            messages.extend(attribute(control, &["data-pagelens-message"]).map(clipped));
        }
        messages.into_iter().for_each(|message| self.add(anchor, format!("message {}", bracketed(&message))));
    }

    /// A heading or a cell that names a control has a job of its own.
    fn absorb_labels(&mut self, name: &Name, control: ItemId) {
        let page = self.page;
        let is_label = |&&source: &&ItemId| match page.items[source].tag {
            Tag::Label => true,
            Tag::Span | Tag::Div | Tag::P => page.parent(source) == page.parent(control) && source != control,
            _ => false,
        };
        name.sources.iter().filter(is_label).for_each(|&label| self.absorb_label(label));
    }

    /// Leaves out the text of an element that a description repeats, unless the text is cut there or has a link, as in
    /// "I accept the terms".
    fn absorb_label(&mut self, label: ItemId) {
        let page = self.page;
        if page.size(label) > MAX_NAME_SIZE || page.contains(label, |item| item.tag == Tag::A) {
            return;
        }
        if !self.has_interactive(label) && !page.is_interactive(label) && !page.items[label].tag.is_cell() {
            return page.search(page.subtree(label)).for_each(|inner| self.absorb(inner.to(inner + 1)));
        }
        let mut next = label;
        for inner in page.search(page.descendants(label)) {
            if page.is_interactive(inner) {
                next = next.max(page.end(inner));
            } else if inner >= next && page.items[inner].is(Marks::TEXT) {
                self.absorb(inner.to(inner + 1));
            }
        }
    }

    fn absorb(&mut self, items: Span<ItemId>) {
        self.page.items[items].iter().for_each(|item| self.controls.steps[item.node.index()] = Step::Over);
    }

    fn add(&mut self, at: ItemId, text: String) {
        self.controls.markers.push((self.page.items[at].node, Marker { text, link: None, spaces: [true; 2] }));
    }

    /// Whether a link's text starts with white space, and ends with it. One with no text stands apart.
    fn edges(&self, link: ItemId) -> [bool; 2] {
        let items = &self.page.items[self.page.descendants(link)];
        let text =
            |item: Option<&crate::view::Item<'t>>| item.filter(|it| it.is(Marks::TEXT)).map_or(" ", |it| it.text);
        let first = self.page.tree.work.position(items, |item| item.is(Marks::TEXT)).map(|at| &items[at]);
        [text(first).starts_with(char::is_whitespace), text(items.last()).ends_with(char::is_whitespace)]
    }

    fn has_interactive(&self, index: ItemId) -> bool {
        self.interactive_before[self.page.end(index)] > self.interactive_before[index + 1]
    }

    fn keeps(&self, index: ItemId) -> bool {
        self.is_kept[self.page.items[index].node.index()]
    }

    fn step(&self, index: ItemId) -> Step {
        self.controls.step(self.page.items[index].node)
    }
}

/// How every description starts.
fn words(reference: Option<u32>, role: &str, name: &str) -> String {
    let reference = reference.map(|number| format!("e{number} ")).unwrap_or_default();
    [&reference, role, " ", &contained(&clipped(name.to_owned()))].concat().trim_end().to_owned()
}

/// Whether a name has all the words that are shown.
fn repeats(name: &str, shown: &str) -> bool {
    let name = name.to_lowercase();
    shown.to_lowercase().split(|c: char| !c.is_alphanumeric()).all(|word| name.contains(word))
}
