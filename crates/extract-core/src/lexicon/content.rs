//! Words within an author's text, its pictures and its forms.

use super::Words;

/// Part of the heading of a product's specification.
pub(crate) const SPECIFICATION: Words = words! {
    en: "specification" "specs" "technical d"; de: "technische daten"; fr: "caractéristiques"; zh: "规格" "参数"; ja: "仕様";
};
/// Wikipedia's words for the notes that are not citations.
pub(crate) const NOTE: Words = words! { en: "note" "nb"; zh ja: "注" };
/// Raised by custom, not for meaning: `1st` reads well as it is, while `10` and `6` must not become `106`.
pub(crate) const ORDINAL_ENDINGS: Words = words! { en: "st" "nd" "rd" "th" "tm"; fr: "er" "re" "e" "ème" };

/// What editors and cameras fill in as a picture's alt text.
pub(crate) const EMPTY_ALT: Words = words! {
    en: "image" "img" "photo" "picture" "pic" "alt" "alt text" "untitled" "undefined" "null" "none" "thumbnail"
        "placeholder" "screenshot" "screen shot" "pasted image" "dsc" "dscn" "pxl";
    zh: "图片" "图" "微信图片" "在这里插入图片描述"; ja: "画像";
};

/// Part of the name of a field whose value is never written, without its separators.
pub(crate) const SECRET_PARTS: Words = words! {
    en: "password" "passwd" "passphrase" "passcode" "secret" "apikey" "privatekey" "cardnum" "cardno" "ccnum"
        "creditcard" "debitcard" "securitycode" "cardcode" "verificationcode" "cardverification" "onetimecode"
        "cvv" "cvc";
    de: "passwort" "kartennummer"; fr: "motdepasse"; es: "contraseña";
    zh: "密码" "密碼" "卡号" "卡號" "安全码" "验证码"; ja: "パスワード" "カード番号"; ko: "비밀번호";
};
/// As [`SECRET_PARTS`], but only as whole words: `pin` is also in `shipping`.
pub(crate) const SECRETS: Words = words! { en: "pw" "pwd" "pass" "pin" "csc" "cvn" "otp" "totp" "ssn" "token" "pan" };
