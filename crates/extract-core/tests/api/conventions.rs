//! Each convention alone, on a page that it changes, and the literal text of that page.

use pagelens::internal::{conventions, without_conventions};
use pagelens::{Format, Images, Options, Scope, extract};

/// The id, the page, its ordinary text and its literal text.
#[rustfmt::skip]
const CASES: &[[&str; 4]] = &[
    ["noscript", "<body><noscript>Low water is at six, and the ferry leaves an hour later, from the north pier, whatever the weather may be.</noscript>",
        "Low water is at six, and the ferry leaves an hour later, from the north pier, whatever the weather may be.", ""],
    ["shadow_roots", "<p><template shadowrootmode=open>a <slot></slot></template>b", "a b", "b"],
    ["streamed_segments", "<p>a</p><div hidden id=S:0>b</div>", "a\n\nb", "a"],
    ["breakpoints", "<p class='hidden md:block'>a<p class=md:hidden>b", "a", "b"],
    ["panels", "<p>a<p hidden=until-found>b", "a\n\nb", "a"],
    ["style_sheets", "<style>.x{display:none}</style><p>a<p class=x>b", "a", "a\n\nb"],
    ["out_of_sight", "<p>a<p style='position:absolute;left:-9999px'>b", "a", "a\n\nb"],
    ["inline_blocks", "<li>a <div style=display:inline>b</div> c", "a b c", "a\n\nb\n\nc"],
    ["wrappers", "<p>a<div hidden><main>b</main></div>", "a\n\nb", "a"],
    ["read_more", "<p>a<p hidden>The rest of what there is to say</p><button>Show more</button>", "a\n\nThe rest of what there is to say", "a"],
    ["slides", "<p>a<div class=slide aria-hidden=true>The second slide says something else about the harbour.</div>",
        "a\n\nThe second slide says something else about the harbour.", "a"],
    ["xhtml", "<?xml version='1.0'?><p>a <i hidden=''/>b</p>", "a b", "a"],
    ["roles", "<span role=heading>a</span>b", "a\n\nb", "ab"],
    ["tab_labels", "<div role=tablist><button role=tab>a</button></div><div role=tabpanel>b</div>", "a\n\nb", "b"],
    ["named_buttons", "<p>Press <button>Save</button> now", "Press Save now", "Press now"],
    ["icons", "<p>Tap <svg aria-label=Pin></svg> now", "Tap Pin now", "Tap now"],
    ["embeds", "<p>a<video src=b.mp4></video>", "a", "a"],
    ["callouts", "<div class='admonition tip'>a</div>", "Tip\n\na", "a"],
    ["list_labels", "<ol type=I start=4><li>a</ol>", "IV. a", "a"],
    ["editor_lists", "<p style='mso-list:l0 level1'><span style=mso-list:Ignore>·</span> a b", "a b", "· a b"],
    ["diff_signs", "<pre><div>a</div><div class=add>b</div></pre>", " a\n+b", "a\nb"],
    ["forwarding", "<meta http-equiv=refresh content='0;url=/a'>", "/a", ""],
    ["heading_buttons", "<p>a<h2><button>b</button></h2>", "a\n\nb", "a"],
    ["furniture", "<h2>a<a href=#a>¶</a></h2>", "a", "a¶"],
    ["formulas", "<math><msup><mi>x</mi><mn>2</mn></msup><annotation>y</annotation></math>", "x^2", "x2"],
    ["tex_in_text", r"\(x_1\)", "x_1", r"\(x_1\)"],
    ["code_markup", "<pre><i class=line>a</i><i class=line>b</i></pre>", "a\nb", "ab"],
    ["spacing", "<p class=flex><i>a</i><i>b</i>", "a b", "ab"],
    ["fields", "<div><span>Jo</span><span>3 May</span></div>", "Jo 3 May", "Jo3 May"],
    ["kept_lines", "<p style='white-space:pre-wrap'>a\nb", "a\nb", "a b"],
    ["punctuation", "<q>a</q>", "\"a\"", "a"],
    ["superscripts", "10<sup>6</sup>", "10^6", "106"],
    ["checkboxes", "<li><input type=checkbox checked> a", "[x] a", "a"],
    ["emoji", "a<img class=emoji alt=🙂>", "a🙂", "a (Image: 🙂)"],
    ["images", "a<img src=b.png alt=b.png>", "a", "a (Image: b.png)"],
    ["tables", "<table><tr><td colspan=2>a<td>b<tr><td>c<td>d<td>e</table>", "a\t\tb\nc\td\te", "a\tb\nc\td\te"],
    ["footnotes", "<p>a<a href=#n>[7]</a><p id=n>The note", "a[1]\n\n[1] The note", "a[7]\n\nThe note"],
];
/// These need a whole story or product.
const TESTED_ELSEWHERE: [&str; 2] = ["page_data", "product_data"];

#[test]
fn each_convention_is_met_on_its_page_and_is_all_that_parts_it_from_the_literal_text() {
    let options = Options::default().scope(Scope::Page).format(Format::Text).images(Images::Caption);
    for &[id, html, ordinary, literal] in CASES {
        let (text, met) = without_conventions(html, &options, &[]).unwrap();
        assert_eq!((id, &*text), (id, ordinary));
        assert!(met.contains(&id.to_owned()), "{id} is not among {met:?}");
        assert_eq!((id, &*extract(html, &options.clone().literal(true)).unwrap().content), (id, literal));
        assert_eq!((id, &*without_conventions(html, &options, &[id.to_owned()]).unwrap().0), (id, literal));
    }
}

#[test]
fn every_convention_has_a_case_and_a_row_in_the_docs() {
    let docs = include_str!("../../../../docs/text-rules.md");
    for id in conventions() {
        assert!(CASES.iter().any(|case| case[0] == id) || TESTED_ELSEWHERE.contains(&&*id), "{id} has no case");
        assert!(docs.contains(&format!("\n| `{id}` |")), "{id} has no row");
    }
}

#[test]
fn a_plain_page_meets_no_convention() {
    let (_, met) = without_conventions("<h1>a</h1><p>b <b>c</b>", &Options::default(), &[]).unwrap();
    assert!(met.is_empty(), "{met:?}");
}
