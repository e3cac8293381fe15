//! The part of the page that each item is in.

use crate::aria::has_role;
use crate::base::ids::IdVec;
use crate::lexicon::purposes::Purpose;
use crate::lexicon::screens::CONSENT;
use crate::parse::Tag;
use crate::view::{ItemId, Layer, Marks, View};

/// A notice about cookies is no longer than this.
const MAX_CONSENT_SIZE: u32 = 2000;

bitflags::bitflags! {
    /// All that an item is, or is inside.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Zone: u16 {
        const MAIN = 1;
        const ARTICLE = 1 << 1;
        const FORM = 1 << 2;
        const NAV = 1 << 3;
        const ASIDE = 1 << 4;
        /// The site's own, and not that of a card or a form.
        const HEADER = 1 << 5;
        const FOOTER = 1 << 6;
        /// An open dialog or menu.
        const LAYER = 1 << 7;
        /// A dialog that is closed or asks for consent.
        const SIDELINED = 1 << 8;
        /// Comments, share buttons and promotions, whose controls do not make a page an app.
        const SOCIAL = 1 << 9;
    }
}

impl Zone {
    pub const CHROME: Self = Self::NAV.union(Self::HEADER).union(Self::FOOTER);
    pub const APART: Self = Self::LAYER.union(Self::SIDELINED);
}

pub(super) struct Zones {
    all: IdVec<ItemId, Zone>,
}

impl Zones {
    pub fn of(page: &View<'_>, layers: &[Layer]) -> Self {
        let mut all = page.items.table(Zone::empty());
        layers.iter().for_each(|layer| all[layer.item] = Zone::LAYER);
        for index in page.ids() {
            let outer = all[page.parent(index)];
            all[index] = match all[index].contains(Zone::LAYER) {
                true => Zone::LAYER,
                false if page.items[index].is(Marks::TEXT) => outer,
                false => outer | own(page, index, outer),
            };
        }
        Self { all }
    }

    pub fn is_in(&self, index: ItemId, zones: Zone) -> bool {
        self.all[index].intersects(zones)
    }

    /// Whether the item is the outermost element of one of these zones.
    pub fn opens(&self, page: &View<'_>, index: ItemId, zones: Zone) -> bool {
        (self.all[index] - self.all[page.parent(index)]).intersects(zones)
    }
}

fn own(page: &View<'_>, index: ItemId, outer: Zone) -> Zone {
    let (tag, element) = (page.items[index].tag, page.node(index));
    if matches!(tag, Tag::Html | Tag::Body) {
        return Zone::empty();
    }
    // A class on a wrapper of the whole page says what the page has, and not what the wrapper is.
    let is_part = 2 * page.size(index) < page.total_size() && !page.items[index].is(Marks::CONTROL);
    let purposes = if is_part { page.purposes(index) } else { Default::default() };
    let is_site = !outer.intersects(Zone::MAIN | Zone::ARTICLE | Zone::FORM);
    let is_called = |word: &str| {
        let mut names = page.items[index].text.split(' ').map(Into::into).chain(element.attribute("id"));
        is_part && names.any(|name| name.trim_start_matches("site-").eq_ignore_ascii_case(word))
    };
    let is_menu = tag == Tag::Nav || has_role(element, &["navigation", "menubar"]) || is_called("nav");
    let signs = [
        (Zone::MAIN, tag == Tag::Main || has_role(element, &["main"])),
        (Zone::ARTICLE, tag == Tag::Article),
        (Zone::FORM, tag == Tag::Form && (is_part || page.size(index) <= MAX_CONSENT_SIZE)),
        (Zone::NAV, is_menu && !has_role(element, &["tablist"])),
        (Zone::ASIDE, tag == Tag::Aside || has_role(element, &["complementary"]) || is_called("sidebar")),
        (Zone::HEADER, is_site && (tag == Tag::Header || has_role(element, &["banner"]) || is_called("header"))),
        (Zone::FOOTER, is_site && (tag == Tag::Footer || has_role(element, &["contentinfo"]) || is_called("footer"))),
        (
            Zone::SIDELINED,
            has_role(element, &["dialog", "alertdialog"])
                || element.has_class("modal")
                || (is_site && purposes.has(Purpose::Overlay) && asks_consent(page, index)),
        ),
        (
            Zone::SOCIAL,
            [Purpose::Comments, Purpose::Promotion].iter().any(|&it| purposes.has(it)) || is_share_bar(page, index),
        ),
    ];
    signs.into_iter().fold(Zone::empty(), |zones, (zone, is_there)| if is_there { zones | zone } else { zones })
}

fn is_share_bar(page: &View<'_>, index: ItemId) -> bool {
    let name = page.node(index).attribute("aria-label").unwrap_or_default();
    [page.items[index].text, &name].iter().any(|name| crate::base::text::mentions(name, "share"))
        && 2 * page.size(index) < page.total_size()
}

pub(super) fn asks_consent(page: &View<'_>, index: ItemId) -> bool {
    let name = page.node(index).attribute("aria-label").unwrap_or_default();
    page.size(index) <= MAX_CONSENT_SIZE
        && (page.is_named(index, &CONSENT) || name.split(' ').any(|it| CONSENT.has(it)))
}
