use pagelens::{ErrorKind, Options, Scope, extract, read_page};

use crate::truncation::numbered;

fn read(html: &str) -> String {
    read_page(html, &Options::default().scope(Scope::Page)).unwrap().content
}

fn read_corpus(name: &str) -> String {
    let html = std::fs::read(format!("{}/../../corpus/{name}.html", env!("CARGO_MANIFEST_DIR"))).unwrap();
    read_page(&html, &Options::default()).unwrap().content
}

fn assert_has(content: &str, wanted: &[&str], unwanted: &[&str]) {
    wanted.iter().for_each(|text| assert!(content.contains(text), "no {text} in:\n{content}"));
    unwanted.iter().for_each(|text| assert!(!content.contains(text), "{text} in:\n{content}"));
}

#[test]
fn each_control_reads_as_its_kind_label_value_and_states() {
    for (html, described) in [
        ("<input name=email value=user@example.com>", "[input:text email = user@example.com]"),
        ("<button>Sub<span hidden>x</span>mit</button>", "[button Submit]"),
        ("<INPUT TYPE=SUBMIT>", "[button submit]"),
        ("<button aria-label=Close><svg></svg></button>", "[button Close]"),
        (
            "<label for=z>ZIP</label><input id=z value=1 required aria-invalid=true>",
            "[input:text ZIP = 1, required, invalid]",
        ),
        ("<label><input type=checkbox checked> Gift</label>", "[input:checkbox Gift, checked]"),
        ("<input type=radio name=size value=M>", "[input:radio size = M, unchecked]"),
        ("<input type=search name=q placeholder=Find>", "[input:search q, placeholder Find]"),
        ("<textarea name=note>By the\n door</textarea>", "[textarea note = By the door]"),
        (
            "<select name=c><option>A<option selected>B<option disabled>C</select>",
            "[select c = B (selected), other options: A / C (disabled)]",
        ),
        ("<fieldset disabled><div><button>Pay</button></div></fieldset>", "[button Pay, disabled]"),
        ("<div role=switch aria-checked=true aria-disabled=true>Dark</div>", "[input:switch Dark, checked, disabled]"),
        ("<b id=n>Name</b><input aria-labelledby=n readonly>", "**Name** [input:text Name, readonly]"),
        ("<h3><button aria-expanded=false>Is it free?</button></h3>", "### Is it free?"),
    ] {
        assert_eq!(read(html), described);
    }
}

#[test]
fn secrets_and_hidden_controls_are_never_written() {
    for html in [
        "<input type=password value=s3cr>",
        "<input type=text autocomplete=current-password value=s3cr>",
        "<input name='user[pwd]' value=s3cr>",
        "<input name=cardNumber value=s3cr>",
        "<input autocomplete='billing cc-csc' value=s3cr>",
        "<label>Security code <input value=s3cr></label>",
        "<label>安全码 <input value=s3cr></label>",
        "<input type=HIDDEN value=s3cr>",
        "<input style='display:none' value=s3cr>",
        "<input name=n value='4111-1111-1111-1111'>",
        "<textarea>order 12 4111 1111 1111 1111 thanks</textarea>",
        "<select><option>Cash<option>4111111111111111</select>",
    ] {
        assert_has(&read(html), &[], &["s3cr", "4111"]);
    }
    assert_eq!(read("<input name=shipping value=4111111111111112>"), "[input:text shipping = 4111111111111112]");
}

#[test]
fn a_value_stays_text() {
    assert_eq!(read("<input name=a value='](x) <img src=x>'>"), r"[input:text a = ]\(x) \<img src=x>]");
}

#[test]
fn controls_are_off_for_extract_and_can_be_turned_off_for_read_page() {
    let (html, options) = ("<p>Tides <button>Pay</button>", Options::default().scope(Scope::Page));
    assert_eq!(extract(html, &options).unwrap().content, "Tides");
    assert_eq!(read_page(html, &options.controls(false)).unwrap().content, "Tides");
}

#[test]
fn a_checkout_page_says_why_the_order_cannot_be_placed() {
    let wanted = [
        "Correct one field before placing your order.",
        "[input:text ZIP code = 123, required, invalid]",
        "Enter all five digits.",
        "[input:text Card number = (not shown)]",
        "[button Place order, disabled]",
    ];
    assert_has(
        &read_corpus("form--checkout"),
        &wanted,
        &["fixture-", "4111", "737", "Help centre", "Refund policy", "cookies"],
    );
}

#[test]
fn on_login_and_search_pages_the_form_is_the_content() {
    let wanted = ["账号或密码不正确", "[input:password 密码 = (not shown), required, invalid]", "[button 登录]"];
    assert_has(&read_corpus("form--login-zh"), &wanted, &["fixture-", "下载桌面版", "Cookie"]);
    let wanted = ["[input:search Keywords = tide mils, required]", "[button Search]", "Nothing matched your search"];
    assert_has(&read_corpus("form--search"), &wanted, &["catalogue_search", "My loans", "Rhyme time"]);
}

#[test]
fn fields_outside_any_form_are_content_but_the_sites_search_box_is_not() {
    let html = "<header><form><input name=q></form></header><h1>Sign in</h1><div><p>Use the account from your letter.</p>\
                <div><label for=u>User</label><input id=u></div><div><button disabled>Go</button></div></div>";
    assert_has(
        &read_page(html, &Options::default()).unwrap().content,
        &["[input:text User]", "[button Go, disabled]"],
        &[" q]"],
    );
}

#[test]
fn read_page_takes_8000_characters_and_names_its_cursor_in_the_text() {
    let page = read_page(&numbered(900), &Options::default().scope(Scope::Page)).unwrap();
    assert!((7900..=8000).contains(&page.chars));
    assert!(page.content.ends_with(&format!("[… truncated; continue with cursor {}]", page.next_cursor.unwrap())));
}

#[test]
fn read_page_refuses_a_budget_out_of_its_range() {
    let kind = |count| read_page("<p>Tides", &Options::default().max_chars(count)).err().map(|error| error.kind());
    let refused = Some(ErrorKind::InvalidOption);
    assert_eq!([499, 500, 50_000, 50_001].map(kind), [refused, None, None, refused]);
}
