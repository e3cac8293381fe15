//! What a site sends in place of the page that was asked for.

use super::Words;

/// How the title of a check for robots starts.
pub(crate) const CHALLENGE_TITLES: Words = words! {
    en: "just a moment" "attention required" "access denied" "access to this page has been denied" "one moment, please"
        "pardon our interruption" "robot check" "robot or human" "are you a robot" "are you a human" "bot verification"
        "human verification" "client challenge" "security check" "checking your browser" "making sure you" "ddos-guard";
    zh: "请稍候" "安全验证" "人机验证";
};
/// What such a check says to the visitor.
pub(crate) const CHALLENGE_PHRASES: Words = words! {
    en: "you are human" "you are a human" "you're human" "not a robot" "not a bot" "you were a bot"
        "checking your browser" "verifying your browser" "unusual traffic" "press & hold" "press and hold"
        "security of your connection" "site connection is secure" "complete the security check" "you have been blocked"
        "enable javascript and cookies" "request is being verified" "complete the captcha" "errors.edgesuite.net";
    zh: "完成验证" "完成安全验证" "人机验证";
};
/// Part of a request for JavaScript.
pub(crate) const ENABLE: Words = words! { en: "enable" "turn on" "requires" "required" "disabled"; de: "aktivier"; fr es: "activ"; zh: "启用"; ja: "有効" };
/// Part of a spinner's caption.
pub(crate) const WAITING: Words = words! { en: "loading" "please wait"; zh: "加载中" "正在加载"; ja: "読み込み中" };

/// Part of the heading of a page that is not there, or that failed.
pub(crate) const NOT_FOUND: Words = words! {
    en: "error 404" "404 error" "404 -" "404:" "not found" "not be found" "n't be found" "n't find" "not find"
        "page does not exist" "page doesn't exist" "no longer available" "page unavailable" "page is missing"
        "something went wrong" "internal server error" "service unavailable" "bad gateway" "403 forbidden"
        "gateway time" "temporarily unavailable" "down for maintenance" "under maintenance" "scheduled maintenance"
        "database error" "error establishing" "application error";
    de: "nicht gefunden" "seite existiert nicht" "schiefgelaufen" "schief gelaufen" "wartungsmodus" "nicht verfügbar";
    fr: "introuvable" "non trouvée" "n'existe pas" "site en maintenance" "est en maintenance" "indisponible";
    es: "no encontrada" "no se encontr" "no se ha encontrado" "salió mal" "sitio en mantenimiento" "no disponible";
    pt: "não encontrada" "deu errado" "site em manutenção"; it: "non trovata" "andato storto" "sito in manutenzione";
    nl: "niet gevonden" "iets misgegaan"; pl: "nie znaleziono"; sv: "hittades inte"; tr: "bulunamadı";
    ru: "не найдена" "пошло не так" "технические работы";
    zh: "页面不存在" "页面未找到" "找不到页面" "頁面不存在" "找不到網頁" "页面走丢" "内容不存在" "文章不存在" "网站维护中" "系统维护中";
    ja: "見つかりません" "メンテナンス中"; ko: "찾을 수 없";
};
/// What such a page says in a line, under a heading that says nothing.
pub(crate) const FAILURES: Words = words! {
    en: "an error has occurred" "an error occurred" "an unexpected error" "you requested could not be found"
        "you are looking for does not exist" "you're looking for doesn't exist" "requested topic does not exist";
    de: "ist ein fehler aufgetreten" "ein fehler ist aufgetreten";
    fr: "une erreur est survenue" "une erreur s'est produite";
    es: "se ha producido un error" "ha ocurrido un error"; pt: "ocorreu um erro"; it: "si è verificato un errore";
    nl: "er is een fout opgetreden"; ru: "произошла ошибка"; zh: "不存在或已" "已被删除" "发生错误"; ja: "エラーが発生しました";
};
/// What such a notice is about, unlike a story with the same heading.
pub(crate) const THE_PAGE: Words = words! {
    en: "page" "site" "server" "error" "url" "link" "404" "maintenance" "try again"; de: "seite" "fehler" "wartung";
    es pt: "página"; it: "pagina"; pl: "stron"; sv: "sidan"; tr: "sayfa"; ru: "страниц" "сайт";
    zh: "页" "頁" "网站"; ja: "ページ" "サイト"; ko: "페이지";
};
/// What a line that names the page may say of it.
pub(crate) const ABSENT: Words = words! {
    en: "not exist" "n't exist" "to exist" "no longer exists" "been removed" "been deleted" "gone missing";
    de: "existiert nicht" "gibt es nicht"; fr: "n'existe plus"; es: "no existe"; pt: "não existe"; it: "non esiste";
    nl: "bestaat niet"; ru: "не существует"; zh: "不存在"; ja: "存在しません";
};
/// The whole title of one.
pub(crate) const ERRORS: Words = words!("404" "403" "410" "500" "502" "503" "error" "oops" "oops!");
/// Part of the heading of a form for signing in.
pub(crate) const SIGN_IN: Words = words! {
    en: "sign in" "log in" "login" "sign-in" "log on"; de: "anmeld" "einloggen"; fr: "connexion" "connectez";
    es: "iniciar sesión" "inicia sesión"; pt: "entrar"; it: "accedi"; nl: "inloggen"; ru: "вход" "войти";
    zh: "登录" "登入"; ja: "ログイン"; ko: "로그인";
};
/// What stands above the one field of a locked post.
pub(crate) const PROTECTED: Words = words! {
    en: "password protected" "password-protected" "enter the password"; de: "passwortgeschützt";
    fr: "protégé par un mot de passe"; es: "protegido por contraseña"; pt: "protegido por senha";
    it: "protetto da password"; ru: "защищено паролем"; zh: "密码保护" "密碼保護"; ja: "パスワードで保護";
};
/// What a wall says that leaves the form to another page.
pub(crate) const SIGN_IN_FIRST: Words = words! {
    en: "log in to view" "log in to see" "sign in to view" "sign in to see" "logged in to view" "logged in to see"
        "logged-in to do that" "logged in to access" "log in to access" "log in to continue" "login required"
        "sign in to continue" "sign in to access";
    de: "musst angemeldet sein" "müssen angemeldet sein" "anmelden, um fortzufahren";
    fr: "connectez-vous pour voir" "connectez-vous pour continuer" "devez être connecté";
    es: "inicia sesión para ver" "inicia sesión para continuar" "debes iniciar sesión";
    pt: "faça login para ver" "faça login para continuar"; it: "accedi per continuare";
    ru: "войдите, чтобы продолжить" "необходимо авторизоваться";
    ja: "ログインが必要" "ログインしてください"; zh: "登录后查看" "登录后可见" "请先登录" "需要先登录";
};
/// What stands where the free part of a story ends.
pub(crate) const FOR_SUBSCRIBERS: Words = words! {
    en: "subscribe to continue" "subscribe to read" "subscribe to unlock" "already a subscriber" "subscribers only"
        "for subscribers" "for paid subscribers" "for paying subscribers" "to continue reading" "to read the full story"
        "member-only story" "to read the rest of this";
    de: "weiterlesen mit" "bereits abonnent" "für abonnenten";
    fr: "réservé aux abonnés" "réservée aux abonnés" "déjà abonné";
    es: "para suscriptores" "para seguir leyendo"; pt: "para assinantes"; it: "riservato agli abbonati";
    nl: "voor abonnees"; sv: "för prenumeranter";
    ru: "доступен по подписке" "доступна по подписке" "только подписчикам";
    zh: "付费阅读" "付费内容" "付费文章" "订阅后继续" "订阅后可" "付费后可" "购买后可阅读" "购买后可查看" "会员专享" "付費內容" "訂戶限定"; ja: "有料会員" "会員限定";
};
/// In the name of the element that says so.
pub(crate) const GATES: Words = words!("paywall" "regwall" "paygate");
