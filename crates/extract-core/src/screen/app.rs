//! Tells an app from a text, and adds to the content what it takes to use the page.

use super::Mask;
use super::menus::{self, Fold, is_entry};
use super::zones::{Zone, Zones};
use crate::aria::{self, Role, has_role, is_on};
use crate::lexicon::screens::{BASKET, FILTERS, PAGINATION};
use crate::metadata::Metadata;
use crate::parse::Tag;
use crate::types::{Kind, Options};
use crate::view::{ItemId, Marks, View};

/// About three paragraphs. A page with less content and some control is there for the control.
const MAX_SPARSE_CONTENT: u32 = 1000;
/// A page with a control for every so many characters is an app, however long it is.
const MAX_TEXT_PER_CONTROL: u32 = 100;
/// The text that explains a control is in a box of at most this size around it.
const MAX_CAPTION_SIZE: u32 = 80;
/// A larger toolbar, pager or set of filters is a wrapper that is named after one.
const MAX_PANEL_SIZE: u32 = 2000;

#[derive(Default)]
pub(super) struct Plan {
    pub is_app: bool,
    /// Nothing is left out but footers and folded menus.
    pub is_whole: bool,
    pub keeps_headline: bool,
    pub folds: Vec<Fold>,
}

/// What a page has outside the site's header, menus and footer.
#[derive(Default)]
struct Census {
    text: u32,
    content: u32,
    content_in_article: u32,
    controls: u32,
    /// These are in the header.
    site_buttons: u32,
    has_text_field: bool,
    /// A grid, a tree or a toolbar, wherever it is.
    has_widget: bool,
}

/// Adds to `kept`, which starts as the detected content.
pub(super) fn widen(
    page: &View<'_>,
    zones: &Zones,
    kept: &mut Mask,
    kind: Kind,
    metadata: &Metadata,
    options: &Options,
) -> Plan {
    let census = Census::of(page, zones, kept);
    let is_sparse = census.content <= MAX_SPARSE_CONTENT;
    let is_dense = census.controls > 1 && census.controls.saturating_mul(MAX_TEXT_PER_CONTROL) > census.text;
    let is_prose = matches!(kind, Kind::Article | Kind::Documentation | Kind::Forum);
    let is_story = is_prose && (metadata.published.is_some() || 2 * census.content_in_article > census.content);
    let is_tool = is_dense || (!is_story && (census.has_widget || (is_sparse && census.controls > 0)));
    let is_shop = matches!(kind, Kind::Product | Kind::Collection | Kind::Listing);
    // The site around a checkout or a login only leads away from it.
    let is_form = is_tool && is_sparse && census.has_text_field && !census.has_widget && !options.refs;
    let is_whole = if options.refs {
        is_tool || !is_prose || (is_sparse && !is_story)
    } else {
        is_tool && !is_form && page.is_sure()
    };
    let has_tools = !is_story && kind != Kind::Documentation && (census.controls > 0 || census.site_buttons > 1);
    let is_used = is_tool || is_shop || has_tools || options.refs;

    let unwanted = if options.refs { Zone::empty() } else { Zone::FOOTER | Zone::SIDELINED };
    let mut folds = if is_used { menus::find(page, zones, kept, options.refs && !is_whole) } else { Vec::new() };
    folds.retain(|fold| !zones.is_in(fold.item, if is_form { unwanted | Zone::HEADER } else { unwanted }));
    if is_whole {
        page.ids().filter(|&index| !zones.is_in(index, unwanted)).for_each(|index| kept[index] = true);
    }
    for fold in &folds {
        kept[page.subtree(fold.item)].fill(false);
        kept[fold.item] = true;
    }
    let mut is_folded = page.items.table(false);
    folds.iter().for_each(|fold| is_folded[page.subtree(fold.item)].fill(true));

    let mut index = ItemId::FIRST;
    while index < page.items.end() {
        let is_site = zones.is_in(index, Zone::CHROME);
        let is_wanted = if page.items[index].is(Marks::TEXT) || zones.is_in(index, unwanted) {
            false
        } else if is_folded[index] {
            is_text_field(page, index) || is_basket(page, index) || is_on(page.node(index), "aria-current")
        } else if !is_used {
            is_toolbar(page, zones, index) || (!is_site && has_role(page.node(index), &["tablist"]))
        } else if is_form && is_site && is_text_field(page, index) {
            is_on(page.node(index), "value")
        } else {
            let is_own_menu = zones.opens(page, index, Zone::NAV) && !zones.is_in(index, Zone::HEADER);
            let is_current = |inner: ItemId| is_on(page.node(inner), "aria-current");
            (is_tool && is_sparse && zones.opens(page, index, Zone::MAIN))
                || (is_own_menu && (is_tool || page.search(page.descendants(index)).any(is_current)))
                || is_panel(page, zones, index)
                || (is_site && is_basket(page, index))
                || (is_operable(page, index) && (options.refs || !zones.is_in(index, Zone::SOCIAL | Zone::NAV)))
        };
        if is_wanted {
            let around = if is_folded[index] || is_site { index } else { with_caption(page, index) };
            let is_beside = |&inner: &ItemId| !is_folded[inner] && !zones.is_in(inner, Zone::CHROME | Zone::SIDELINED);
            page.subtree(around).filter(is_beside).for_each(|inner| kept[inner] = true);
            page.subtree(index).filter(|&inner| is_folded[index] || !is_folded[inner]).for_each(|it| kept[it] = true);
            index = page.end(around);
        } else {
            index += 1;
        }
    }

    let headline = metadata.headline.map(|item| page.subtree(item)).unwrap_or_default();
    let keeps_headline = options.title && (is_whole || is_used);
    if keeps_headline || !options.title {
        kept[headline].fill(options.title);
    }
    Plan { is_app: is_whole || is_tool, is_whole, keeps_headline, folds }
}

impl Census {
    fn of(page: &View<'_>, zones: &Zones, kept: &Mask) -> Self {
        let mut census = Self::default();
        for index in page.ids().filter(|&index| !zones.is_in(index, Zone::APART | Zone::SOCIAL)) {
            census.has_widget |= is_toolbar(page, zones, index)
                || (has_role(page.node(index), &["grid", "treegrid", "tree", "application"])
                    && !zones.is_in(index, Zone::CHROME | Zone::ASIDE));
            if zones.is_in(index, Zone::CHROME) {
                let is_in_bar = !zones.is_in(index, Zone::NAV | Zone::FOOTER | Zone::FORM);
                census.site_buttons += u32::from(is_in_bar && is_operable(page, index));
                continue;
            }
            let size = if page.items[index].is(Marks::TEXT) { page.size(index) } else { 0 };
            census.text += size;
            census.content += if kept[index] { size } else { 0 };
            census.content_in_article += if kept[index] && zones.is_in(index, Zone::ARTICLE) { size } else { 0 };
            if !zones.is_in(index, Zone::ASIDE) {
                census.controls += u32::from(is_operable(page, index));
                census.has_text_field |=
                    is_text_field(page, index) && zones.is_in(index, Zone::FORM) || is_bare_field(page, index);
            }
        }
        census
    }
}

/// A control that is neither a link nor a frame.
fn is_operable(page: &View<'_>, index: ItemId) -> bool {
    page.items[index].is(Marks::CONTROL)
        && !is_entry(page, index)
        && !matches!(page.items[index].tag, Tag::Iframe | Tag::Canvas)
}

fn is_text_field(page: &View<'_>, index: ItemId) -> bool {
    page.items[index].is(Marks::CONTROL)
        && page.items[index].tag != Tag::Select
        && Role::of(page.node(index)).is_some_and(|role| role.kind == aria::Kind::Field)
}

/// A text field that has a label, as those of a form have, whether or not there is a `form` around it.
fn is_bare_field(page: &View<'_>, index: ItemId) -> bool {
    let is_label = |other: ItemId| page.items[other].tag == Tag::Label;
    is_text_field(page, index) && (page.previous_sibling(index).is_some_and(is_label) || is_label(page.parent(index)))
}

fn is_toolbar(page: &View<'_>, zones: &Zones, index: ItemId) -> bool {
    page.items[index].is(Marks::HAS_ROLE)
        && has_role(page.node(index), &["toolbar"])
        && !zones.is_in(index, Zone::SOCIAL | Zone::FOOTER | Zone::SIDELINED)
        && page.size(index) <= MAX_PANEL_SIZE
        && page.contains(index, |item| item.is(Marks::CONTROL))
}

/// A toolbar, a row of tabs, a pager or a set of filters.
fn is_panel(page: &View<'_>, zones: &Zones, index: ItemId) -> bool {
    let element = page.node(index);
    let has_choices =
        || page.contains(index, |item| item.is(Marks::CONTROL) && matches!(item.tag, Tag::Input | Tag::Select));
    page.size(index) <= MAX_PANEL_SIZE
        && (is_toolbar(page, zones, index)
            || has_role(element, &["tablist"])
            || is_pager(page, index)
            || ["next", "prev"].iter().any(|step| element.attribute_is("rel", step))
            || element.attribute("aria-label").is_some_and(|name| PAGINATION.is_in(&name) || FILTERS.is_in(&name))
            || (!zones.is_in(index, Zone::CHROME - Zone::NAV)
                && (page.is_named(index, &PAGINATION)
                    || page.is_named(index, &FILTERS)
                    || (zones.opens(page, index, Zone::NAV) && zones.is_in(index, Zone::MAIN))
                    || (zones.opens(page, index, Zone::ASIDE) && has_choices()))))
}

/// A short row of links, several of which are numbers.
fn is_pager(page: &View<'_>, index: ItemId) -> bool {
    let is_number = |&text: &ItemId| {
        let item = &page.items[text];
        item.is(Marks::TEXT)
            && page.items[item.parent].tag == Tag::A
            && (1..=3).contains(&page.size(text))
            && item.text.trim().bytes().all(|byte| byte.is_ascii_digit())
    };
    page.items[index].is(Marks::BLOCK)
        && page.size(index) <= MAX_CAPTION_SIZE
        && page.search(page.descendants(index)).filter(is_number).nth(1).is_some()
}

fn is_basket(page: &View<'_>, index: ItemId) -> bool {
    let says = |name: &str| name.split(|c: char| !c.is_alphabetic()).any(|word| BASKET.has(word));
    page.is_interactive(index)
        && page.size(index) <= MAX_CAPTION_SIZE
        && (["href", "aria-label"].iter().filter_map(|name| page.node(index).attribute(name)).any(|name| says(&name))
            || page
                .search(page.descendants(index))
                .any(|inner| page.items[inner].is(Marks::TEXT) && says(page.items[inner].text)))
}

/// The largest small box around a control.
fn with_caption(page: &View<'_>, control: ItemId) -> ItemId {
    let small =
        page.ancestors(control).take_while(|&outer| page.size(outer) <= MAX_CAPTION_SIZE && outer > ItemId::FIRST);
    small.take(3).last().unwrap_or(control)
}
