//! The words of a date, and the labels that say what it is the date of.

use super::Words;

/// Full and short names, in the languages that `docs/metadata.md` lists.
const MONTHS: [Words; 12] = [
    words!("jan" "january" "januar" "jänner" "janvier" "janv" "enero" "ene" "gennaio" "gen" "janeiro" "januari"
        "stycznia" "января" "січня" "ledna" "ocak" "يناير" "янв"),
    words!("feb" "february" "februar" "février" "févr" "fév" "fevrier" "febrero" "febbraio" "fevereiro" "fev"
        "februari" "lutego" "февраля" "лютого" "února" "şubat" "فبراير" "фев"),
    words!("mar" "march" "märz" "mär" "mrz" "mars" "marzo" "março" "maart" "mrt" "marts" "marca" "марта" "березня"
        "března" "mart" "مارس" "мар" "maret"),
    words!("apr" "april" "avril" "avr" "abril" "abr" "aprile" "kwietnia" "апреля" "квітня" "dubna" "nisan" "أبريل"
        "апр"),
    words!("may" "mai" "mayo" "maggio" "mag" "maio" "mei" "maj" "maja" "мая" "травня" "května" "mayıs" "مايو" "май"),
    words!("jun" "june" "juni" "juin" "junio" "giugno" "giu" "junho" "czerwca" "июня" "червня" "června" "haziran"
        "يونيو" "июн"),
    words!("jul" "july" "juli" "juillet" "juil" "julio" "luglio" "lug" "julho" "lipca" "июля" "липня" "července"
        "temmuz" "يوليو" "июл"),
    words!("aug" "august" "août" "aout" "agosto" "ago" "augustus" "augusti" "sierpnia" "августа" "серпня" "srpna"
        "ağustos" "أغسطس" "авг" "agustus"),
    words!("sep" "sept" "september" "septembre" "septiembre" "settembre" "set" "setembro" "września" "сентября"
        "вересня" "září" "eylül" "سبتمبر" "сен"),
    words!("oct" "october" "oktober" "okt" "octobre" "octubre" "ottobre" "ott" "outubro" "października" "октября"
        "жовтня" "října" "ekim" "أكتوبر" "окт"),
    words!("nov" "november" "novembre" "noviembre" "novembro" "listopada" "ноября" "листопада" "listopadu" "kasım"
        "نوفمبر" "ноя"),
    words!("dec" "december" "dezember" "dez" "décembre" "déc" "diciembre" "dic" "dicembre" "dezembro" "grudnia"
        "декабря" "грудня" "prosince" "aralık" "ديسمبر" "дек" "desember"),
];
pub(crate) const WEEKDAYS: Words = words! {
    en: "monday" "tuesday" "wednesday" "thursday" "friday" "saturday" "sunday" "mon" "tue" "wed" "thu" "fri" "sat" "sun";
};
/// What may stand between the parts of a date, beside punctuation.
pub(crate) const FILLERS: Words =
    words! { en: "st" "nd" "rd" "th" "of" "the"; es pt: "de" "del" "º"; fr: "er"; zh ja: "年" "月"; ko: "년" "월" };
/// "On" before a date.
pub(crate) const ON: Words = words! { de: "am"; fr: "le"; es: "el"; pt: "em"; it: "il"; nl: "op" };
/// Part of a time that is counted back from now.
pub(crate) const AGO: Words =
    words! { en: " ago" "yesterday" "just now"; zh: "天前" "小时前" "分钟前" "月前" "昨天" "前天" "刚刚" };

/// Part of the label of a first publication.
pub(crate) const PUBLISHED: Words = words! {
    en: "published" "posted"; de: "veröffentlicht"; fr: "publié"; es pt: "publicado"; it: "pubblicato";
    zh: "发布" "发表"; ja: "投稿";
};
/// Part of the label of a revision.
pub(crate) const MODIFIED: Words = words! {
    en: "updat" "modifi" "edited" "revised" "reviewed"; de: "aktualisiert"; fr: "mis à jour"; es: "actualiza";
    it: "aggiornat"; pt: "atualiza"; zh: "更新" "修改" "编辑于";
};
/// Part of the label of a date that is about a forum's member, a delivery or an event.
pub(crate) const UNRELATED: Words = words! {
    en: "join" "regist" "since" "last " "until" "expire" "deadline" "deliver" "starts" "ends" "founded" "born";
    de: "beigetreten"; zh: "注册" "登录";
};

/// The number of the month that a word names.
pub(crate) fn month(word: &str) -> Option<u32> {
    (1..).zip(&MONTHS).find(|(_, names)| names.has(word)).map(|(month, _)| month)
}
