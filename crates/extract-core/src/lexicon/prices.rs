//! Currencies, and the words that tell a product's price from other sums of money.

use super::Words;

/// These may touch any word.
pub(crate) const SIGNS: Words = words!("$" "€" "£" "¥" "￥" "₹" "₽" "₩" "₺" "₴" "₫" "₪" "฿" "₱" "₸" "₦" "元" "円" "원");
/// Whole words. Codes that are also common words, such as `TRY` and `PEN`, are left out.
pub(crate) const CURRENCIES: Words = words! {
    iso: "usd" "eur" "gbp" "jpy" "cny" "chf" "cad" "aud" "nzd" "sek" "nok" "dkk" "pln" "czk" "huf" "ron" "bgn" "uah"
        "inr" "brl" "mxn" "ars" "clp" "zar" "aed" "sar" "egp" "ils" "sgd" "hkd" "twd" "krw" "thb" "idr" "myr" "vnd";
    en de es it: "euro" "euros" "rs"; sv no da: "kr"; pl: "zł"; cs: "kč"; ro: "lei"; tr: "tl"; id: "rp"; ms: "rm";
    vi: "đ"; ru: "руб" "р"; uk: "грн"; kk: "тг"; bg: "лв"; ar: "ر.س" "د.إ" "ريال" "درهم" "جنيه"; zh: "rmb";
};
/// The signs and words that mean one currency only, with its ISO 4217 code.
#[rustfmt::skip]
pub(crate) const CODES: [(&str, Words); 17] = [
    ("EUR", words!("€" "euro")), ("GBP", words!("£")), ("INR", words!("₹")), ("RUB", words!("₽" "руб")),
    ("KRW", words!("₩" "원")), ("TRY", words!("₺")), ("UAH", words!("₴" "грн")), ("VND", words!("₫")),
    ("ILS", words!("₪")), ("THB", words!("฿")), ("PHP", words!("₱")), ("JPY", words!("円")), ("PLN", words!("zł")),
    ("CZK", words!("kč")), ("BRL", words!("r$")), ("USD", words!("us$" "us $")), ("CNY", words!("rmb")),
];
/// Part of what stands before a sum that is not the price: delivery, credit, a saving, a former price or one before tax.
pub(crate) const BEFORE_OTHER_SUM: Words = words! {
    en: "deliver" "shipping" "postage" "orders" "over " "spend" "save" "saving" "payments" "instal" "financ" "was"
        "rrp" "msrp" "list price" "retail" "compare" "original" "old price" "ex vat" "excl";
    de: "versand" "lieferung" "spar" "uvp" "statt" "raten" "netto" "ohne mwst"; fr: "livraison" "économi" "au lieu" "conseillé";
    es: "envío" "ahorr" "antes" "cuotas"; pt: "frete" "economi" "x de" "parcela"; it: "spedizion" "risparm";
    nl: "verzend" "adviesprijs"; pl: "dostaw" "wysyłk"; cs sk: "bez dph"; sl: "brez ddv";
    ru: "доставк" "скидк" "эконом" "кредит" "рассрочк";
    zh: "运费" "原价" "满" "省"; ja: "送料" "参考価格";
};
/// How the words after such a sum start.
pub(crate) const AFTER_OTHER_SUM: Words = words! {
    en: "off" "shipping" "delivery" "postage" "discount" "/mo" "/ mo" "per month" "a month";
    de: "versand" "rabatt" "mtl" "monatlich"; fr: "par mois" "de remise"; es: "/mes" "al mes"; pt: "/mês" "sem juros";
    ru: "/мес" "в месяц"; zh: "/月" "/期";
};
/// In the name of an element that holds a price.
pub(crate) const PRICE: Words = words! {
    en: "price" "prices"; de: "preis"; fr: "prix"; es: "precio"; pt: "preco"; it: "prezzo"; nl: "prijs"; pl cs sl: "cena";
};
/// In the class of a price that no longer holds.
pub(crate) const FORMER: Words =
    words!("old" "was" "strike" "strikethrough" "crossed" "through" "compare" "original" "rrp" "msrp");
