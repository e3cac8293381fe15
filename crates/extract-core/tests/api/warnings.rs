//! The warnings that explain a result with little or no content.

use pagelens::{Options, Warning, WarningCode, extract};

const PROSE: &str = "<p>The orchard was planted on a strip of waste ground behind the old dairy, and for the first three \
    years almost nobody noticed it.</p>";

fn warnings(html: &str, options: &Options) -> Vec<Warning> {
    extract(&format!("<!doctype html>{html}"), options).unwrap().warnings
}

fn codes(html: &str) -> Vec<WarningCode> {
    warnings(html, &Options::default()).into_iter().map(|warning| warning.code).collect()
}

#[test]
fn a_challenge_gives_that_warning_alone() {
    for html in [
        "<title>Just a moment...</title><noscript>Enable JavaScript and cookies to continue</noscript><script>window._cf_chl_opt={}</script>",
        "<title>example.com</title><p>Please enable JS</p><script src=https://ct.captcha-delivery.com/c.js></script>",
        "<title>Access Denied</title><h1>Access Denied</h1>You don't have permission. https://errors.edgesuite.net/18.1",
        "<h4>Enter the characters you see below</h4><p>Sorry, we just need to make sure you’re not a robot.</p>",
        "<title>安全验证</title><p>请完成安全验证后继续访问</p>",
    ] {
        assert_eq!(codes(html), [WarningCode::BotChallenge], "{html}");
    }
}

#[test]
fn a_shell_gives_that_warning_alone() {
    for html in [
        "<div id=root></div><script src=/main.js></script>",
        "<noscript>You need to enable JavaScript to run this app.</noscript><div id=x></div><script>go()</script>",
        "<app-root>Loading…</app-root><script src=/main.js></script>",
        "<nav><a href=/>Valley Notes</a> <a href=/shop>Shop</a></nav><div id=app></div><script src=/main.js></script>
         <footer>© Valley Notes. All rights reserved. Privacy notice. Terms of use.</footer>",
    ] {
        assert_eq!(codes(html), [WarningCode::JavascriptShell], "{html}");
    }
}

#[test]
fn an_empty_page_and_a_nearly_empty_one_differ() {
    assert_eq!(codes("<title>Orchard</title><p hidden>Soon</p>"), [WarningCode::EmptyContent]);
    assert_eq!(codes("<title>Orchard</title><p>Coming soon.</p>"), [WarningCode::LittleContent]);
}

#[test]
fn a_page_that_only_speaks_of_captchas_or_javascript_gives_no_warning() {
    for html in [
        format!(
            "<title>Are you a robot?</title><article><p>Sites ask you to verify you are human.</p>{PROSE}</article>"
        ),
        format!(
            "<title>Just a moment</title><nav><a href=/>Home</a></nav><h1>Just a moment</h1><p>Checking your browser, it says.</p>{}",
            PROSE.repeat(3)
        ),
        format!("<h1>How to enable JavaScript in your browser</h1>{PROSE}<script src=/stats.js></script>"),
        format!(
            "<body><noscript>Please enable JavaScript.</noscript>{PROSE}<div id=app></div><script src=/chat.js></script>"
        ),
        format!("{PROSE}<form><textarea></textarea><label class=captcha>I am not a robot</label></form>"),
        format!("{PROSE}<pre>window._cf_chl_opt = {{}}</pre>"),
    ] {
        assert_eq!(codes(&html), [], "{html}");
    }
}

#[test]
fn a_small_part_or_snippet_that_the_caller_chose_gives_no_warning() {
    assert_eq!(warnings(&format!("<h1>Orchard</h1>{PROSE}"), &Options::default().selector("h1")), []);
    assert_eq!(extract("<p>Hello</p>", &Options::default()).unwrap().warnings, []);
}

#[test]
fn an_empty_result_names_the_option_that_caused_it() {
    let page =
        format!("<div id=app>{PROSE}<p id=later hidden>Soon</p><p id=blank></p></div><script src=/a.js></script>");
    for (options, cause) in [
        (Options::default().selector("#later"), "`#later` matches only hidden"),
        (Options::default().selector("#blank"), "`#blank` matches shows no text"),
        (Options::default().exclude(vec!["p".to_owned()]), "`exclude`"),
    ] {
        let found = warnings(&page, &options);
        assert!(
            matches!(&*found, [only] if only.code == WarningCode::EmptyContent && only.message.contains(cause)),
            "{found:?}"
        );
    }
}
