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
