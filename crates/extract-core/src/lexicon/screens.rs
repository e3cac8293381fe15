//! The words for the parts of an app.

use super::Words;

/// The last word of the class of a dialog that has no role.
pub(crate) const DIALOGS: Words = words!("modal" "dialog" "popup" "lightbox" "offcanvas");
/// The last word of a class, or a `data-state`, that says that a dialog is open.
pub(crate) const OPEN: Words = words!("open" "opened" "show" "shown" "in" "active" "visible");
/// The last word of the class of a message that comes and goes.
pub(crate) const TOASTS: Words = words!("toast" "snackbar" "flash");
/// A word in the name of a request for consent.
pub(crate) const CONSENT: Words = words!("cookie" "cookies" "consent" "gdpr" "cc" "onetrust" "cmplz");
pub(crate) const PAGINATION: Words = words!("pagination" "pager" "paging" "paginator" "pagenav");
pub(crate) const FILTERS: Words = words!("filter" "filters" "facet" "facets" "refinements" "sort" "sorting");
pub(crate) const ERRORS: Words = words!("error" "errors" "invalid" "danger");
/// Part of the text or address of the link to a shop's basket.
pub(crate) const BASKET: Words = words! {
    en: "cart" "basket" "bag" "checkout"; de: "warenkorb"; fr: "panier"; es: "carrito" "cesta"; pt: "carrinho";
    it: "carrello"; nl: "winkelwagen"; ru: "корзин"; zh: "购物车" "購物車"; ja: "カート"; ko: "장바구니";
};
/// What starts the class of an icon, and what may follow that without naming one.
pub(crate) const ICON_SETS: Words = words!("fa-" "bi-" "mdi-" "icon-" "lucide-" "glyphicon-" "anticon-");
pub(crate) const ICON_STYLES: Words = words!("solid" "regular" "light" "brands" "button" "btn" "only");
