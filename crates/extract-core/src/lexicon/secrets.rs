//! The words by which a field says that its value is a secret, or that it is none. The snapshot script gets its copy
//! from here, through `write-types`.

use super::Words;

/// Part of a secret's name, once spaces and ASCII punctuation are taken out.
pub(crate) const SECRET_PARTS: Words = words! {
    en: "password" "passwd" "passphrase" "passcode" "clientsecret" "secretkey" "apikey" "accesskey" "privatekey"
        "cardnum" "ccnum" "securitycode" "securitynumber" "cardcode" "verificationcode" "cardverification" "onetimecode"
        "authenticationcode" "authcode" "smscode" "recoverycode" "backupcode" "recoveryphrase" "seedphrase" "cvv" "cvc";
    de: "passwort" "kennwort" "kartennummer" "kartennr" "prüfziffer" "prüfnummer" "prüfcode" "sicherheitscode"
        "geheimzahl" "bestätigungscode" "einmalcode";
    fr: "motdepasse" "numérodecarte" "numérodelacarte" "cryptogramme" "codedesécurité" "codedevérification";
    es pt: "contraseña" "contrasena" "númerodetarjeta" "númerodelatarjeta" "códigodesegur" "códigodeverifica"
        "palavrapasse" "númerodocartão";
    it: "numerodicarta" "numerodellacarta" "numerocarta" "codicedisicurezza" "codicediverifica";
    nl: "wachtwoord" "kaartnummer" "beveiligingscode" "verificatiecode";
    sv da no fi: "lösenord" "adgangskode" "passord" "kortnummer" "säkerhetskod" "sikkerhedskode" "sikkerhetskode"
        "salasana" "kortinnumero" "turvakoodi";
    pl cs hu: "hasło" "numerkarty" "kodbezpieczeństwa" "číslokarty" "jelszó" "kártyaszám";
    tr: "şifre" "kartnumara" "güvenlikkodu" "doğrulamakodu";
    ru uk: "пароль" "пароля" "номеркарт" "кодбезопасности" "кодподтверждения" "пинкод";
    el: "κωδικόςπρόσβασης" "αριθμόςκάρτας";
    ar fa he: "كلمةالمرور" "كلمةالسر" "رقمالبطاقة" "رمزالأمان" "رمزالتحقق" "رمزعبور" "شمارهکارت" "סיסמ" "מספרכרטיס";
    hi th vi id: "पासवर्ड" "कार्डनंबर" "รหัสผ่าน" "หมายเลขบัตร" "mậtkhẩu" "sốthẻ" "katasandi" "nomorkartu";
    zh: "密码" "密碼" "口令" "密钥" "卡号" "卡號" "安全码" "安全碼" "验证码" "驗證碼" "校验码";
    ja: "パスワード" "カード番号" "セキュリティコード" "セキュリティーコード" "暗証番号" "認証コード" "確認コード";
    ko: "비밀번호" "카드번호" "보안코드" "인증번호";
};
/// A secret's name only as a whole word, or two in a row: `pin` is also in `shipping`.
pub(crate) const SECRETS: Words = words! {
    en: "pw" "pwd" "pin" "csc" "cvn" "cvd" "otp" "totp" "mfa" "ssn" "cardno" "ccno";
    pt: "senha"; cs: "heslo"; tr ro: "parola" "parolă";
};
/// As [`SECRETS`], unless the name has one of [`BESIDE_SECRETS`] too.
pub(crate) const LIKELY_SECRETS: Words = words! { en: "secret" "token" "pass" "pan"; es: "clave" };
pub(crate) const BESIDE_SECRETS: Words = words! {
    en: "name" "question" "type" "limit" "count" "santa" "boarding" "season" "day" "size"; es: "palabra" "palabras";
};
/// Part of the name of a field that is about a payment card, in which a long number is the card's.
pub(crate) const CARD_PARTS: Words = words! {
    en: "card"; de: "karte"; fr it: "carte" "carta"; es: "tarjeta"; pt: "cartão" "cartao"; nl: "kaart";
    sv da no fi: "kort"; pl cs tr id: "kart"; ru uk: "карт"; ar: "بطاقة"; zh: "卡"; ja: "カード"; ko: "카드";
};
/// Whole words for numbers that may look like a card's or like its code, and are neither.
pub(crate) const NUMBERS: Words = words! {
    en: "order" "invoice" "tracking" "parcel" "reference" "ref" "booking" "ticket" "serial" "isbn" "ean" "gtin" "upc"
        "barcode" "sku" "imei" "product" "variant" "id" "phone" "telephone" "tel" "mobile" "fax" "zip" "zipcode" "postal"
        "postcode" "street" "house" "amount" "price" "total" "quantity" "qty" "year" "month" "mm" "yy" "yyyy" "exp"
        "expiry" "expiration";
    de: "plz" "betrag"; fr: "commande" "montant"; es pt: "pedido" "importe" "cep";
};
/// As [`NUMBERS`], in the languages that join their words.
pub(crate) const NUMBER_PARTS: Words = words! {
    de: "bestell" "sendung" "rechnung" "telefon"; ru: "заказ" "телефон";
    zh: "订单" "訂單" "单号" "电话" "手机" "金额"; ja: "注文" "電話" "郵便"; ko: "주문" "전화";
};
/// Part of the name of the button that masks a revealed password again.
pub(crate) const HIDE: Words = words! {
    en: "hide"; de: "verbergen" "ausblenden"; fr: "masquer" "cacher"; es pt: "ocultar"; it: "nascondi"; ru: "скрыть";
    zh: "隐藏"; ja: "非表示" "隠す";
};

/// Each list above, under its name.
pub fn secret_words() -> Vec<(&'static str, Vec<&'static str>)> {
    macro_rules! named {
        ($($list:ident)*) => { vec![$((stringify!($list), $list.iter().collect())),*] };
    }
    named!(SECRET_PARTS SECRETS LIKELY_SECRETS BESIDE_SECRETS CARD_PARTS NUMBERS NUMBER_PARTS HIDE)
}
