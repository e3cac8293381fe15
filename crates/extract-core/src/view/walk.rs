//! Walks the tree in reading order, following shadow roots and streamed segments to where a browser shows them.

use std::collections::{HashMap, HashSet};

use super::hidden::{Cause, Hidden, readable};
use super::revealed::Fate;
use super::tabs::Part;
use super::visibility::{Inherited, Rules, Verdict};
use super::{Convention, Conventions, Formula, Item, ItemId, Marks, Showing, View, controls};
use crate::base::ids::IdVec;
use crate::base::text::{mentions, size, size_within};
use crate::lexicon::notices::WAITING;
use crate::parse::{Node, NodeId, Tag, Tree, short_label};

const USUAL_DEPTH: usize = 64;
/// Rules read an element's class again for each thing inside it, so an item keeps only this much.
const MAX_CLASS_BYTES: usize = 1024;
const MAX_SPINNER_LABEL: usize = 40;

/// `fates` is indexed by node, or empty.
pub(super) fn walk<'t>(
    tree: &'t Tree<'t>,
    conventions: &'t Conventions,
    rules: &mut Rules<'t>,
    fates: &[Fate],
) -> View<'t> {
    let mut walker = Walker {
        view: View {
            tree,
            conventions,
            hidden: Vec::new(),
            fates: [].into(),
            items: IdVec::with_capacity(tree.len()),
            formulas: [].into(),
            size: 0,
        },
        formulas: Vec::new(),
        fates,
        rules,
        frames: Vec::with_capacity(USUAL_DEPTH),
        assigned: Vec::new(),
        shadow_roots: HashMap::new(),
        shadows: Vec::new(),
        segments: None,
        placed: HashSet::new(),
    };
    walker.find_shadow_roots();
    if let Some(root) = tree.document().child_elements().next() {
        walker.element(root, ItemId::FIRST, None, false);
    }
    walker.run();
    walker.formulas.sort_by_cached_key(|(node, _)| node.index());
    View { formulas: walker.formulas.into(), ..walker.view }
}

struct Walker<'t, 'e> {
    view: View<'t>,
    formulas: Vec<(NodeId, Formula)>,
    fates: &'e [Fate],
    rules: &'e mut Rules<'t>,
    frames: Vec<Frame<'t>>,
    /// The nodes that the open slots have yet to show. Last first.
    assigned: Vec<Node<'t>>,
    /// From a host to its `template`.
    shadow_roots: HashMap<NodeId, Node<'t>>,
    shadows: Vec<Shadow<'t>>,
    /// React's streamed segments, by the part of the id after `S:`. Gathered when the first is needed.
    segments: Option<HashMap<String, Node<'t>>>,
    placed: HashSet<NodeId>,
}

/// An open element, and the nodes still to show in it.
struct Frame<'t> {
    item: ItemId,
    next: Option<Node<'t>>,
    /// In place of `next`, for a slot: how many of the walker's `assigned` are its own.
    assigned: u32,
    shadow: Option<usize>,
    inherited: Inherited,
}

struct Shadow<'t> {
    /// The host's children, by the slot that they ask for.
    unassigned: HashMap<String, Vec<Node<'t>>>,
    outer: Option<usize>,
}

impl<'t> Walker<'t, '_> {
    fn find_shadow_roots(&mut self) {
        let tree = self.view.tree;
        for template in tree.apparatus_of(Tag::Template) {
            if let Some(host) = template.parent().filter(|_| template.attribute_is("shadowrootmode", "open"))
                && self.view.follows(Convention::SHADOW_ROOTS)
            {
                self.shadow_roots.entry(host.id).or_insert(template);
            }
        }
    }

    fn run(&mut self) {
        while let Some(frame) = self.frames.last_mut() {
            let (parent, shadow, is_tiny) = (frame.item, frame.shadow, frame.inherited.is_tiny);
            let node = match frame.next {
                Some(node) => {
                    frame.next = node.next_sibling();
                    Some(node)
                }
                None if frame.assigned == 0 => None,
                None => {
                    frame.assigned -= 1;
                    self.assigned.pop()
                }
            };
            let Some(node) = node else {
                self.view.items[parent].end = self.view.items.end();
                self.frames.pop();
                continue;
            };
            if let Some(text) = node.as_text() {
                let size = size_within(text, self.view.tree.onwards(text));
                if is_tiny && size > 0 {
                    self.hide(node, parent, Cause::OutOfSight);
                    continue;
                }
                if self.rules.showing == Showing::Actions && controls::is_in_closed_details(node) {
                    continue;
                }
                self.push(node, parent, Tag::None, Marks::TEXT, text);
                self.view.size += size;
            } else if node.tag() == Tag::Template {
                self.placeholder(node, parent, shadow);
            } else if node.is_element() {
                self.element(node, parent, shadow, false);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, node: Node<'t>, parent: ItemId, tag: Tag, marks: Marks, text: &'t str) -> ItemId {
        let index = self.view.items.end();
        self.view.items.push(Item {
            node: node.id,
            parent,
            end: index + 1,
            size_before: self.view.size,
            tag,
            marks,
            text,
        });
        index
    }

    #[inline]
    fn fate(&self, node: Node<'t>) -> Fate {
        self.fates.get(node.id.index()).copied().unwrap_or_default()
    }

    fn hide(&mut self, node: Node<'t>, parent: ItemId, cause: Cause) {
        self.view.hidden.push(Hidden { node: node.id, parent, next: self.view.items.end(), cause });
    }

    fn element(&mut self, element: Node<'t>, parent: ItemId, shadow: Option<usize>, is_streamed: bool) {
        let tag = element.tag();
        let is_excluded = self.fate(element) == Fate::Withdrawn && !matches!(tag, Tag::Html | Tag::Body);
        let is_revealed = is_streamed || self.fate(element) == Fate::Revealed;
        let mut inherited = self.frames.last().map(|frame| frame.inherited).unwrap_or_default();
        let verdict =
            if is_excluded { Verdict::NotShown } else { self.rules.judge(element, is_revealed, &mut inherited) };
        if !is_streamed && element.has_attribute("hidden") && self.is_segment(element) {
            if self.placed.insert(element.id) {
                self.element(element, parent, shadow, true);
            }
            return;
        }
        match verdict {
            Verdict::Shown(tag, mut marks, mut class) => {
                if self.view.items.get(parent).is_some_and(|parent| parent.is(Marks::FLEX)) {
                    marks |= Marks::SPACED;
                }
                if class.len() > MAX_CLASS_BYTES {
                    class = &class[..class.floor_char_boundary(MAX_CLASS_BYTES)];
                }
                let item = self.push(element, parent, tag, marks, class);
                if let Part::Panel(Some(label)) = self.rules.tabs.part(element) {
                    self.tab_label(self.view.tree.node(label), item);
                }
                // What is inside these is their value, not text of the page.
                if matches!(tag, Tag::Select | Tag::Textarea) {
                    return;
                }
                if self.shadow_roots.is_empty() {
                    self.frames.push(Frame { item, next: element.first_child(), assigned: 0, shadow, inherited });
                } else {
                    let frame = self.frame(element, item, shadow, inherited);
                    self.frames.push(frame);
                }
            }
            Verdict::Formula(formula) => {
                let mut marks = if formula.display { Marks::FORMULA | Marks::BLOCK } else { Marks::FORMULA };
                if self.view.items[parent].is(Marks::FLEX) {
                    marks |= Marks::SPACED;
                }
                self.push(element, parent, Tag::None, marks, "");
                self.formulas.push((element.id, formula));
            }
            Verdict::Leaf(marks) => drop(self.push(element, parent, tag, marks, "")),
            Verdict::NotShown | Verdict::Hidden(_) if tag == Tag::Noscript => {
                if !is_excluded && is_lone_image_fallback(element) && self.view.follows(Convention::IMAGES) {
                    self.push(element, parent, tag, Marks::IMAGE_FALLBACK, "");
                }
            }
            Verdict::Hidden(cause) => self.hide(element, parent, cause),
            Verdict::NotShown => {}
        }
    }

    #[cold]
    fn tab_label(&mut self, label: Node<'t>, panel: ItemId) {
        let mut around = std::iter::once(label).chain(label.ancestors());
        if around.any(|outer| self.fate(outer) == Fate::Withdrawn) {
            return;
        }
        let item = self.push(label, panel, Tag::P, Marks::BLOCK | Marks::BOLD, "");
        for (node, text) in readable(label).filter_map(|node| Some((node, node.as_text()?))) {
            self.push(node, item, Tag::None, Marks::TEXT, text);
            self.view.size += size(text);
        }
        self.view.items[item].end = self.view.items.end();
    }

    /// On a page with shadow roots.
    #[cold]
    fn frame(&mut self, element: Node<'t>, item: ItemId, shadow: Option<usize>, inherited: Inherited) -> Frame<'t> {
        if let Some(&template) = self.shadow_roots.get(&element.id) {
            let mut unassigned: HashMap<_, Vec<_>> = HashMap::new();
            for child in element.children().filter(|child| child.id != template.id && child.as_comment().is_none()) {
                unassigned.entry(child.attribute("slot").unwrap_or_default().into_owned()).or_default().push(child);
            }
            self.shadows.push(Shadow { unassigned, outer: shadow });
            return Frame {
                item,
                next: template.first_child(),
                assigned: 0,
                shadow: Some(self.shadows.len() - 1),
                inherited,
            };
        }
        if element.tag() == Tag::Slot
            && let Some(root) = shadow.map(|shadow| &mut self.shadows[shadow])
            && let Some(assigned) = root.unassigned.remove(&*element.attribute("name").unwrap_or_default())
        {
            self.assigned.extend(assigned.iter().rev());
            return Frame { item, next: None, assigned: assigned.len() as u32, shadow: root.outer, inherited };
        }
        Frame { item, next: element.first_child(), assigned: 0, shadow, inherited }
    }

    /// Shows the streamed segment that a `template` keeps the place of.
    fn placeholder(&mut self, template: Node<'t>, parent: ItemId, shadow: Option<usize>) {
        let id = template.attribute("id").unwrap_or_default();
        let Some((kind @ ("B" | "P"), name)) = id.split_once(':') else { return };
        let is_excluded = self.fate(template) == Fate::Withdrawn;
        let Some(segment) = self.segment(name).filter(|segment| !is_excluded && self.placed.insert(segment.id)) else {
            return;
        };
        if let ("B", Some(frame)) = (kind, self.frames.last_mut()) {
            frame.next = after_fallback(template);
        }
        self.element(segment, parent, shadow, true);
    }

    fn is_segment(&mut self, element: Node<'t>) -> bool {
        segment_name(element).and_then(|name| self.segment(&name)).is_some_and(|first| first.id == element.id)
    }

    fn segment(&mut self, name: &str) -> Option<Node<'t>> {
        let segments = self.segments.get_or_insert_with(|| {
            let mut segments = HashMap::new();
            // In page order, which differs from the order of parsing where a table has moved stray content.
            for element in self.view.tree.document().all_descendants() {
                if let Some(name) = segment_name(element) {
                    segments.entry(name).or_insert(element);
                }
            }
            segments
        });
        segments.get(name).copied().filter(|_| self.view.follows(Convention::STREAMED_SEGMENTS))
    }
}

fn segment_name(element: Node<'_>) -> Option<String> {
    element.written("hidden")?;
    element.whole_attribute("id")?.strip_prefix("S:").map(str::to_owned)
}

/// Skips what React shows while it waits, up to the comment that closes the boundary.
fn after_fallback(template: Node<'_>) -> Option<Node<'_>> {
    let mut next = template.next_sibling();
    // Where the comments have been stripped, only a spinner can be told from the text that follows it.
    if template.previous_sibling().and_then(Node::as_comment).is_none() {
        let is_spinner = |first: &Node<'_>| short_label(*first, MAX_SPINNER_LABEL).is_some_and(|it| WAITING.opens(&it));
        return next.filter(is_spinner).map_or(next, Node::next_sibling);
    }
    let mut nested = 0usize;
    while let Some(node) = next {
        next = node.next_sibling();
        match node.as_comment() {
            Some("$" | "$?" | "$!") => nested += 1,
            Some("/$") if nested == 0 => break,
            Some("/$") => nested -= 1,
            _ => {}
        }
    }
    next
}

/// Beside a lazy image, the fallback is that image's source and not a second image.
fn is_lone_image_fallback(noscript: Node<'_>) -> bool {
    let is_image = |node: Node<'_>| matches!(node.tag(), Tag::Img | Tag::Picture);
    let has_image = |node: Node<'_>| is_image(node) || node.child_elements().take(2).any(is_image);
    noscript.first_child().and_then(Node::as_text).is_some_and(|markup| mentions(markup, "<img"))
        && !noscript.preceding_elements().take(1).chain(noscript.following_elements().take(1)).any(has_image)
}
