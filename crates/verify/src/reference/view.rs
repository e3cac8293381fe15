//! What is shown and kept, in reading order (sections 2 and 3 of the rules).

use std::collections::{HashMap, HashSet};

use super::dom::{Dom, Node};
use super::formula::{Formula, formula};
use super::shown::{Page, is_furniture, is_mathjax_2_output};
use super::terms::ink;
use super::{Reading, Selector, code};

#[rustfmt::skip]
pub const BLOCKS: &[&str] = &[
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog", "dir", "div",
    "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header",
    "hgroup", "hr", "legend", "li", "listing", "main", "menu", "nav", "noscript", "ol", "p", "plaintext", "pre",
    "search", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul", "xmp",
];

struct Tree<'a> {
    node: Node<'a>,
    formula: Option<Formula>,
    is_outermost_match: bool,
    children: Vec<Tree<'a>>,
}

struct Reader<'a> {
    page: Page<'a>,
    exclude: Option<&'a Selector>,
    /// Where each segment that reading has met now stands: at a template, or at itself.
    places: HashMap<usize, Node<'a>>,
    /// Each shadow root's template, with the names of the slots met in it.
    filled_slots: HashSet<(usize, &'a str)>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, node: Node<'a>) -> Option<Tree<'a>> {
        let tree = |formula, children| Some(Tree { node, formula, is_outermost_match: false, children });
        if !node.is_element() {
            return node.text().and_then(|_| tree(None, Vec::new()));
        }
        if !node.is_any(&["html", "body"]) {
            if self.is_excluded(node) || is_mathjax_2_output(node) {
                return None;
            }
            let is_hidden = self.page.is_hidden(node);
            if let Some(formula) = formula(node, is_hidden) {
                return if formula.tex.is_empty() { None } else { tree(Some(formula), Vec::new()) };
            }
            if is_hidden || self.page.is_never_content(node) || is_furniture(node) {
                return None;
            }
        }
        let children = match shadow_root(node) {
            Some(root) => self.read_children(root),
            None => match self.assigned_to(node).filter(|nodes| !nodes.is_empty()) {
                Some(assigned) => assigned.into_iter().filter_map(|node| self.meet(node).0).collect(),
                None => self.read_children(node),
            },
        };
        tree(None, children)
    }

    /// What is shown in a node's place, and whether a segment has just moved there.
    fn meet(&mut self, node: Node<'a>) -> (Option<Tree<'a>>, bool) {
        let id = node.attribute("id").filter(|_| node.is("template") && !self.is_excluded(node));
        let awaited = id.and_then(|id| self.page.segment(id.strip_prefix("B:").or(id.strip_prefix("P:"))?));
        match awaited.or(self.page.is_segment(node).then_some(node)) {
            Some(segment) if self.places.contains_key(&segment.index) => (None, false),
            Some(segment) => {
                self.places.insert(segment.index, node);
                (self.read(segment), true)
            }
            None => (self.read(node), false),
        }
    }

    fn read_children(&mut self, parent: Node<'a>) -> Vec<Tree<'a>> {
        let mut shown = Vec::new();
        let mut open_boundaries = 0;
        for node in parent.children() {
            match node.comment() {
                Some("$" | "$?" | "$!") if open_boundaries > 0 => open_boundaries += 1,
                Some("/$") if open_boundaries > 0 => open_boundaries -= 1,
                _ if open_boundaries > 0 => {}
                _ => {
                    let (tree, has_moved) = self.meet(node);
                    shown.extend(tree);
                    open_boundaries = usize::from(has_moved && node.value("id").starts_with("B:"));
                }
            }
        }
        shown
    }

    fn is_excluded(&self, node: Node<'_>) -> bool {
        self.exclude.is_some_and(|exclude| exclude.matches(node))
    }

    fn assigned_to(&mut self, slot: Node<'a>) -> Option<Vec<Node<'a>>> {
        let is_root = |node: &Node<'_>| {
            node.is("template") && node.parent().and_then(shadow_root).is_some_and(|root| root.index == node.index)
        };
        let outwards = |node: &Node<'a>| self.places.get(&node.index).unwrap_or(node).parent();
        let root = std::iter::successors(slot.is("slot").then_some(slot), outwards).find(is_root)?;
        let name = slot.value("name");
        let slottable =
            root.parent()?.children().filter(|child| child.index != root.index && child.comment().is_none());
        self.filled_slots
            .insert((root.index, name))
            .then(|| slottable.filter(|child| child.value("slot") == name).collect())
    }
}

fn shadow_root(host: Node<'_>) -> Option<Node<'_>> {
    host.children().find(|child| child.is("template") && child.has_keyword("shadowrootmode", "open"))
}

impl Tree<'_> {
    fn keep_matches(mut self, selector: &Selector) -> Option<Self> {
        if selector.matches(self.node) {
            return Some(Self { is_outermost_match: true, ..self });
        }
        self.children = self.children.into_iter().filter_map(|child| child.keep_matches(selector)).collect();
        (!self.children.is_empty()).then_some(self)
    }

    fn start_of_reading(self) -> Self {
        let mut path = vec![&self];
        while let [.., last] = path[..]
            && !last.is_outermost_match
            && let [only] = &last.children[..]
        {
            path.push(only);
        }
        let mut depth = path.len() - 1;
        if path[depth].node.is_any(&["thead", "tbody", "tfoot", "tr"]) {
            depth = path.iter().rposition(|tree| tree.node.is("table")).unwrap_or(depth);
        }
        let depth = path[..depth].iter().position(|tree| code::is_code_block(tree.node)).unwrap_or(depth);
        (0..depth).fold(self, |mut tree, _| tree.children.remove(0))
    }
}

/// The shown and kept nodes, numbered in reading order.
pub struct View<'a>(Vec<Entry<'a>>);

struct Entry<'a> {
    tree: Tree<'a>,
    parent: Option<usize>,
    children: Vec<usize>,
    end: usize,
    size: usize,
}

impl<'a> View<'a> {
    /// `None` if no match is shown.
    pub fn new(dom: &'a Dom, reading: &'a Reading) -> Option<Self> {
        let mut reader = Reader {
            page: Page::new(dom),
            exclude: reading.exclude.as_ref(),
            places: HashMap::new(),
            filled_slots: HashSet::new(),
        };
        let mut tree = reader.meet(dom.nodes().find(|node| node.is("html"))?).0?;
        if let Some(selector) = &reading.selector {
            tree = tree.keep_matches(selector)?.start_of_reading();
        }
        let mut view = Self(Vec::new());
        view.add(tree, None);
        Some(view)
    }

    fn add(&mut self, mut tree: Tree<'a>, parent: Option<usize>) -> usize {
        let index = self.0.len();
        let children = std::mem::take(&mut tree.children);
        if tree.formula.is_some() {
            // A formula is only that. The document stands for its element, having no name or attributes.
            tree.node = tree.node.ancestors().last().unwrap_or(tree.node);
        }
        let size = tree.node.text().map_or(0, |text| ink(text).count());
        self.0.push(Entry { tree, parent, children: Vec::new(), end: 0, size });
        for child in children {
            let child = self.add(child, Some(index));
            self.0[index].size += self.0[child].size;
            self.0[index].children.push(child);
        }
        self.0[index].end = self.0.len();
        index
    }

    pub fn root(&self) -> Shown<'_> {
        Shown { view: self, index: 0 }
    }
}

/// A node of the view.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    view: &'a View<'a>,
    pub index: usize,
}

impl<'a> Shown<'a> {
    fn entry(self) -> &'a Entry<'a> {
        &self.view.0[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { index, ..self }
    }

    pub(super) fn node(self) -> Node<'a> {
        self.entry().tree.node
    }

    pub fn formula(self) -> Option<&'a Formula> {
        self.entry().tree.formula.as_ref()
    }

    pub fn is_outermost_match(self) -> bool {
        self.entry().tree.is_outermost_match
    }

    pub fn size(self) -> usize {
        self.entry().size
    }

    /// The index after its last descendant.
    pub fn end(self) -> usize {
        self.entry().end
    }

    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| self.at(index))
    }

    pub fn previous_sibling(self) -> Option<Self> {
        let siblings = &self.parent()?.entry().children;
        Some(self.at(siblings[siblings.binary_search(&self.index).ok()?.checked_sub(1)?]))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |shown| shown.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.entry().children.iter().map(move |&index| self.at(index))
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.end()).map(move |index| self.at(index))
    }

    pub fn contains(self, other: Self) -> bool {
        self.index < other.index && other.index < self.end()
    }

    pub fn is_any(self, names: &[&str]) -> bool {
        self.node().is_any(names)
    }

    pub fn is(self, name: &str) -> bool {
        self.is_any(&[name])
    }

    pub fn is_code_block(self) -> bool {
        code::is_code_block(self.node())
    }

    pub fn is_block(self) -> bool {
        self.is_any(BLOCKS) || self.is_code_block() || self.formula().is_some_and(|formula| formula.is_display)
    }
}
