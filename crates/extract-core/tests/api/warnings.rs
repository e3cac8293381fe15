//! The warnings that explain a result with little, no or doubtful content, and its confidence.

use pagelens::{Extraction, Options, Scope, Warning, WarningCode, chunks, extract};

use crate::main_content::{other_news, story};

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

fn framed(main: &str) -> String {
    format!(
        "<nav><a href=/>Valley Notes</a> <a href=/shop>Shop</a></nav><main>{main}</main><footer>All rights reserved.</footer>"
    )
}

#[test]
fn an_error_page_and_a_login_wall_are_named_and_have_no_confidence() {
    let password = "<form><input name=user><input type=password></form>";
    for (main, code) in [
        (
            "<h1>Error 404</h1><p>Nothing lives at this address any more. The archive may have it.".to_owned(),
            WarningCode::ErrorPage,
        ),
        (
            "<h1>Seite nicht gefunden</h1><p>Bitte prüfen Sie die Adresse oder nutzen Sie die Suche.".to_owned(),
            WarningCode::ErrorPage,
        ),
        (
            "<h1>Notice</h1><p>An unexpected error kept us from showing the minutes of the committee.".to_owned(),
            WarningCode::ErrorPage,
        ),
        (
            "<h1>Down for maintenance</h1><p>The orchard's pages will be back before the evening.".to_owned(),
            WarningCode::ErrorPage,
        ),
        (
            format!("<h1>Members' login</h1><p>The minutes of the orchard's committee are for its members.{password}"),
            WarningCode::LoginWall,
        ),
        (
            "<h1>Minutes</h1><p>You must be logged in to view the minutes of the committee.".to_owned(),
            WarningCode::LoginWall,
        ),
    ] {
        assert_eq!(codes(&framed(&main)), [code], "{main}");
        assert_eq!(extract(&framed(&main), &Options::default()).unwrap().confidence, 0.0);
    }
}

#[test]
fn a_story_that_breaks_off_at_a_paywall_is_named() {
    let story = |end: &str| framed(&format!("<article><h1>The orchard</h1>{PROSE}{end}</article>"));
    for end in [
        "<div><p>Already a subscriber? <a href=/in>Sign in</a></div>",
        r#"<script type=application/ld+json>{"isAccessibleForFree": "False"}</script>"#,
    ] {
        assert_eq!(codes(&story(end)), [WarningCode::Paywall], "{end}");
    }
}

#[test]
fn a_story_about_an_error_or_beside_a_login_gives_no_warning() {
    let text: String = (0..8).map(|n| format!("<p>{}</p>", other_news(n))).collect();
    for main in [
        format!("<article><h1>The wreck was not found</h1>{text}</article>"),
        format!("<article><h1>The night of the flood</h1><p>An error occurred at the sluice.</p>{text}</article>"),
        format!("<article><h1>How to log in</h1>{text}</article><aside><input type=password></aside>"),
        format!(r#"<article><h1>Reprieves</h1>{text}</article><script>{{"isAccessibleForFree":false}}</script>"#),
    ] {
        assert_eq!(codes(&framed(&main)), [], "{main}");
    }
}

#[test]
fn confidence_is_high_for_a_plain_story_and_low_for_a_page_of_odds_and_ends() {
    let read = |html: &str, options: Options| extract(html, &options).unwrap();
    let plain = story("<h1>Rebuilding the wall</h1>", "");
    assert!(read(&plain, Options::default()).confidence >= 0.9);

    let tile = |n| format!("<div class=tile><a href=/{n}>Aisle number {n}</a></div><div class=note>{n} in stock</div>");
    let odd = framed(&format!("<h1>Shop</h1>{}", (0..4).map(tile).collect::<String>()));
    let page = read(&odd, Options::default());
    assert_eq!(page.warnings[0].code, WarningCode::LowConfidence);
    assert!(page.confidence < 0.8 && page.warnings[0].message.contains("`scope`"));
    assert!(chunks(&odd, &Options::default()).unwrap().iter().all(|chunk| chunk.confidence == page.confidence));

    let whole = read(&odd, Options::default().scope(Scope::Page));
    assert_eq!((whole.confidence, whole.warnings), (1.0, Vec::new()));
}

#[test]
fn a_headline_with_nothing_under_it_is_not_trusted() {
    let menu: String = (0..12).map(|n| format!("<a href=/{n}>Section {n}</a> ")).collect();
    let html = framed("<h1>The orchard after the frost</h1><div></div>").replace("</nav>", &format!("{menu}</nav>"));
    let page = extract(&html, &Options::default()).unwrap();
    assert_eq!((&*page.content, page.warnings[0].code), ("# The orchard after the frost", WarningCode::LowConfidence));
}

#[test]
fn a_result_that_was_stored_without_a_confidence_still_opens() {
    let mut stored = serde_json::to_value(extract(PROSE, &Options::default()).unwrap()).unwrap();
    stored.as_object_mut().unwrap().remove("confidence").unwrap();
    assert_eq!(serde_json::from_value::<Extraction>(stored).unwrap().confidence, 1.0);
}

#[test]
fn a_notice_is_known_by_what_it_says_of_the_page_and_a_brief_by_not_saying_it() {
    let locked = "<h1>Minutes</h1><form><p>Dieser Inhalt ist passwortgeschützt.<p><input type=password></form>";
    let brief = format!("<h1>Lost dog still not found</h1>{PROSE}{PROSE}");
    for (main, expected) in [
        ("<h1>Dear me</h1><p>That page has gone missing, and we are sorry about it.", Some(WarningCode::ErrorPage)),
        ("<h1>Dear me</h1><p>The cat has gone missing, and we are sorry about it.", None),
        ("<h1>Hours</h1><p>The fence opposite the shop has been removed.", None),
        ("<h1>Tips for maintenance</h1><p>Oil the chain each month.", None),
        ("<h1>Otters</h1><p>They are a protected species.<form><input type=password></form>", None),
        (locked, Some(WarningCode::LoginWall)),
        (&locked.replace("type=password", ""), None),
        (&brief, None),
        (&format!("{brief}<p>Check the link."), Some(WarningCode::ErrorPage)),
    ] {
        let is_wall = |code: &WarningCode| matches!(code, WarningCode::ErrorPage | WarningCode::LoginWall);
        assert_eq!(codes(&framed(main)).into_iter().find(is_wall), expected, "{main}");
    }
}

#[test]
fn a_short_chinese_story_from_the_data_has_its_headline_and_is_no_shell() {
    let text = (1..7)
        .map(|n| format!("<p>第{n}天清早渡船照常开出，甲板上停着两辆货车，赶在退潮以前又回到了码头。</p>"))
        .collect::<String>();
    let data =
        format!(r#"<script>window.__DATA__={{"post":{{"title":"渡口的一个星期","content":"{text}"}}}}</script>"#);
    let page =
        extract(&format!("<title>渡口的一个星期</title><div id=root></div>{data}"), &Options::default()).unwrap();
    assert!(page.content.starts_with("# 渡口的一个星期\n\n第1天"), "{}", page.content);
    assert_eq!(page.warnings.iter().map(|warning| warning.code).collect::<Vec<_>>(), [WarningCode::FromPageData]);
}
