//! What `read_page` puts first, keeps and folds.

use pagelens::{Options, Scope, extract, read_page};

use crate::controls::assert_has;

const HEADER: &str =
    "<header><a href=/>Larkfield</a><nav><a href=/shop>Shop</a> <a href=/about>About us</a></nav></header>";
const FOOTER: &str = "<footer><a href=/jobs>Work with us</a></footer>";

fn prose() -> String {
    let sentence = |day| {
        format!(
            "<p>On day {day} the ferry sailed at dawn with two vans on deck, and came back before the tide turned.</p>"
        )
    };
    (1..20).map(sentence).collect()
}

fn article(before: &str, after: &str) -> String {
    format!("<!doctype html>{HEADER}{before}<main><article><h1>Ferry</h1>{}</article></main>{FOOTER}{after}", prose())
}

fn menu(links: usize) -> String {
    let links: String = (0..links).map(|at| format!("<li><a href=/{at}>Board {at}</a>")).collect();
    format!("<nav aria-label=Boards class=side><ul>{links}</ul></nav>")
}

fn read(html: &str) -> String {
    read_page(html, &Options::default()).unwrap().content
}

fn with_refs(html: &str) -> String {
    read_page(html, &Options::default().refs(true)).unwrap().content
}

#[test]
fn an_open_dialog_leads_and_says_that_it_is_modal() {
    let dialog =
        "<div role=dialog aria-modal=true aria-labelledby=t><h2 id=t>Leave?</h2><p>Sure?<p><button>Stay</button></div>";
    let opening =
        "[dialog Leave?, modal]\n\nSure?\n\n[button Stay]\n\n[end of dialog; the page behind it is blocked]\n\n";
    assert!(read(&article("", dialog)).starts_with(&format!("{opening}# Ferry\n\nOn day 1")));
    let whole = read_page(&article("", dialog), &Options::default().scope(Scope::Page)).unwrap().content;
    assert!(whole.starts_with(&format!("{opening}[Larkfield](/)")), "{whole}");
    assert_has(&extract(&article("", dialog), &Options::default()).unwrap().content, &[], &["Sure?"]);
}

#[test]
fn the_dialog_that_was_opened_last_comes_first() {
    let dialogs = "<div role=dialog aria-modal=true aria-label=One>First<div role=alertdialog aria-label=Two>Second</div></div>\
                   <dialog open aria-label=Three>Third</dialog>";
    let content = read(&article("", dialogs));
    let openings: Vec<_> = content.lines().filter(|line| line.starts_with("[dialog")).collect();
    assert_eq!(openings, ["[dialog Two, modal]", "[dialog One, modal]", "[dialog Three]"]);
    assert_eq!(content.matches("Second").count(), 1);
}

#[test]
fn the_page_that_a_dialog_has_hidden_follows_it() {
    let html = "<div aria-hidden=true><h1>Boards</h1><button>New board</button></div><div aria-hidden=true class=modal>Closed</div>\
                <div role=dialog><button>Got it</button></div>";
    assert_has(&read(html), &["[dialog, modal]", "# Boards", "[button New board]"], &["Closed"]);
    assert_has(&read("<p>Tides<div aria-hidden=true><button>New board</button></div>"), &[], &["New board"]);
}

#[test]
fn a_dialog_that_a_linked_sheet_may_hide_leads_only_if_it_says_that_it_is_open() {
    let leads = |attributes: &str| {
        let dialog = format!("<link rel=stylesheet href=a.css><div {attributes}><p>Join us<button>Join</button></div>");
        read(&article("", &dialog)).starts_with("[dialog")
    };
    assert!(
        ["role=dialog data-state=open", "class='modal is-active'", "role=dialog class='modal show'"].map(leads)
            == [true; 3]
    );
    assert!(["role=dialog aria-modal=true", "class='modal fade'", "class=show"].map(leads) == [false; 3]);
}

#[test]
fn toasts_lead_and_an_authors_warning_stays_in_its_text() {
    let content =
        read(&article("", "<div class=snackbar>Saved <button>Undo</button></div><div role=alert>Offline</div>"));
    assert!(content.starts_with("[status Saved] [button Undo]\n\n[alert Offline]\n\n# Ferry"), "{content}");
    let html =
        format!("<article><h1>Ferry</h1>{0}<div role=alert>Gales may cancel any sailing.</div>{0}</article>", prose());
    assert_has(&read(&html), &["Gales may cancel"], &["[alert"]);
}

#[test]
fn messages_that_a_linked_sheet_may_hide_do_not_lead() {
    let stock = "<link rel=stylesheet href=a.css><div class=toast>Copied</div><div role=alert>Loading…</div>";
    assert!(read(&article("", stock)).starts_with("# Ferry"));
}

#[test]
fn a_message_follows_its_field_once() {
    let html = "<form><input aria-label=ZIP aria-invalid=true aria-describedby='m gone'><input aria-label=Town aria-describedby=h>\
                <p id=h>As on your bill</p></form><div role=alert id=m>Too short</div><p id=gone hidden>Required";
    assert_eq!(read(html), "[input:text ZIP, invalid] [message Too short] [input:text Town]\n\nAs on your bill");
}

#[test]
fn an_open_menu_that_is_far_from_its_button_leads() {
    let button = "<button aria-expanded=true aria-controls=m>More</button>";
    let content = read(&article(button, "<div id=m role=menu><div role=menuitem>Print</div></div>"));
    assert!(content.starts_with("[menu]\n\n[menuitem Print]\n\n[end of menu]"), "{content}");
}

#[test]
fn an_app_keeps_its_tools_and_an_article_does_not_gain_them() {
    let tools = "<header><button>Rename</button><button>Move</button></header><aside><h2>Show</h2><label><input type=checkbox>Done</label></aside>";
    let app = format!(
        "{tools}<main><h1>Log</h1><ul class=nav role=tablist><li role=tab>Days<li role=tab>Crew</ul>{}<div class=pager><a href=?2>Older</a></div></main>{FOOTER}",
        prose()
    );
    assert_has(
        &read(&app),
        &["[button Rename]", "## Show", "Done, unchecked]", "[tab Days]", "[tab Crew]", "[Older](?2)"],
        &["Work with us"],
    );
    assert_has(&read(&article(tools, "")), &["On day 19"], &["Rename", "Done", "Shop", "Work with us"]);
}

#[test]
fn many_tools_before_the_headline_follow_the_content() {
    let page = |buttons| {
        format!("<header>{}</header><main><h1>Log</h1>{}</main>", "<button>Tool</button>".repeat(buttons), prose())
    };
    assert!(read(&page(3)).starts_with("[button Tool]"));
    assert!(read(&page(30)).starts_with("# Log") && read(&page(30)).ends_with("[button Tool]"));
}

#[test]
fn a_long_page_of_settings_keeps_its_own_menu_and_a_pager_with_no_name() {
    let menu = "<nav><a href=/me aria-current=page>Profile</a> <a href=/pay>Billing</a></nav>";
    let pager = "<div><a href=?2>2</a> <a href=?3>3</a> <a href=?2>Older</a></div>";
    let html = format!("{HEADER}{menu}<main><h1>Settings</h1>{}<button>Save</button></main>{pager}", prose());
    assert_has(&read(&html), &["[Billing](/pay)", "[Older](?2)"], &["About us"]);
}

#[test]
fn a_short_story_with_a_button_is_no_app() {
    let html = format!(
        "{HEADER}<article><h1>Ferry</h1><p>The ferry sails at dawn, with room for two vans on deck.</p><button>Like</button></article>"
    );
    assert_has(&read(&html), &["sails at dawn"], &["About us"]);
}

#[test]
fn a_long_menu_is_folded_into_a_line_whose_selector_reads_it() {
    let app =
        |links| format!("{}<main><h1>Boards</h1><button>New</button> <button>Archive</button></main>", menu(links));
    assert_has(&with_refs(&app(24)), &["[e24 link Board 23](/23)"], &["folded"]);
    assert_has(
        &read(&app(25)),
        &["[menu Boards, 25 links folded; read with selector \"nav\"]", "[button New]"],
        &["Board 3"],
    );
    assert_has(&with_refs(&app(25)), &["25 links folded", "[e26 button New]"], &["Board 3"]);
    let unfolded = read_page(&app(25), &Options::default().refs(true).selector("nav")).unwrap().content;
    assert_has(&unfolded, &["[e25 link Board 24](/24)"], &["folded"]);
}

#[test]
fn with_refs_an_article_has_its_search_box_and_a_line_for_each_menu() {
    let content = with_refs(&article("<header><input type=search aria-label=Find></header>", ""));
    assert_has(&content, &["[menu, 2 links folded", "input:search Find]", "# Ferry"], &["About us", "Work with us"]);
}
