//! Generated pages.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override these, for a longer search.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a", "b", "B", "i", "font", "nobr", "p", "div", "DIV", "span", "h1", "li", "ul", "dd", "pre", "listing", "br", "hr",
    "img", "image", "input", "button", "form", "select", "option", "table", "caption", "colgroup", "col", "tbody", "tr",
    "td", "th", "template", "script", "style", "title", "textarea", "xmp", "iframe", "noscript", "noframes", "svg",
    "foreignObject", "desc", "math", "mi", "annotation-xml", "object", "marquee", "html", "head", "body", "frameset",
    "frame", "ruby", "rt", "meta", "my-long-element-name", "端口",
];

#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    " a", " a=1", " A=2", " b='>'", " c=\"<div>\"", " d=\"it's\"", " e=&amp", " f=&ampx", " g='&notit;&amp='", " =",
    " h = i", "/", " j=k/", " \"", " l=\0", " type=hidden", " color=red", " encoding=text/html", " viewBox=0",
    " xlink:href=x", " hidden", " shadowrootmode=open", "\nm=\r\n",
];

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "x", "中", "😀", " ", "\n", "\r\n", "\r", "\t", "\0", "\u{feff}", "<", ">", "</", "/>", "<4>", "</4>", "</>", "\"",
    "'", "=", "-", "--", "!", "&", "&amp;", "&lt", "&notit;", "&#10", "&#x80;", "&#0;", "&#xD800;", "&#", "&NewLine;",
    "<!--", "-->", "--!>", "<!-->", "<!", "<?", "<![CDATA[", "]]>", "<!DOCTYPE html>", "<!doctype", " PUBLIC ",
    "<script", "</script", "<plaintext>",
];

/// Tags and scraps of markup in any order.
pub fn tag_soup() -> impl Strategy<Value = String> {
    let attributes = || prop::collection::vec(select(ATTRIBUTES), 0..3).prop_map(|all| all.concat());
    let piece = prop_oneof![
        4 => (select(NAMES), attributes()).prop_map(|(name, attributes)| format!("<{name}{attributes}>")),
        2 => (select(NAMES), attributes()).prop_map(|(name, attributes)| format!("</{name}{attributes}>")),
        4 => select(SCRAPS).prop_map(str::to_owned),
    ];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

/// Every name that the tree builder has a rule for, and a few that it has none for.
const ALL_NAMES: &str = "a address applet area article aside b base basefont bgsound big blockquote body br button \
    caption center code col colgroup datalist dd desc details dialog dir div dl dt em embed fieldset figcaption figure \
    font footer foreignObject form frame frameset g h1 h2 h6 head header hgroup hr html i iframe image img input isindex \
    keygen li linearGradient link listing main marquee math menu meta mi nav nobr noembed noframes noscript object ol \
    optgroup option p param path pre rb rp rt rtc ruby s script search section select small source span strike strong \
    style summary svg table tbody td template text textarea tfoot th thead title tr track tt u ul var wbr x-y xmp";

/// Elements as they usually nest, outermost first.
#[rustfmt::skip]
const NESTS: &[&str] = &[
    "div", "div", "span", "p", "a", "b", "h2", "button", "ul li", "dl dd", "table tr td", "table tbody tr th", "tr td",
    "td", "table caption", "select option", "select optgroup option", "option", "svg g", "svg title", "path", "form",
    "svg foreignObject", "pre", "template", "b b b b",
];

#[rustfmt::skip]
const BETWEEN_TAGS: &[&str] = &[
    "", "", "x", " ", "\n", "\nx", "&#32;", "&amp;", "<!--c-->", "</>", " </>x", " <!doctype>x", "<![CDATA[x]]>", "<br>",
    "<input type=hidden>", "<meta>", "<script>x</script>", "<path/>", "<svg/>",
];

/// Pages that are well nested but for a few faults, which is where the core takes over from the tree builder and
/// hands back to it.
pub fn nearly_nested_page() -> impl Strategy<Value = String> {
    let name = || select(ALL_NAMES.split(' ').collect::<Vec<_>>());
    let leaf = prop_oneof![
        12 => select(BETWEEN_TAGS).prop_map(str::to_owned),
        1 => name().prop_map(|name| format!("<{name}>")),
        1 => prop_oneof![name(), select(NAMES)].prop_map(|name| format!("</{name}>")),
    ];
    let element = leaf.prop_recursive(6, 60, 4, move |inner| {
        let parts = (prop_oneof![2 => select(NESTS), 1 => name()], select(&["", " id=1", " color=2"][..]));
        (parts, select(BETWEEN_TAGS), prop::collection::vec(inner, 1..5), prop::bool::weighted(0.93)).prop_map(
            |((nest, attribute), between, children, is_closed)| {
                nest.rsplit(' ').fold(children.concat(), |inside, name| {
                    let end = if is_closed { format!("</{name}>") } else { String::new() };
                    format!("<{name}{attribute}>{inside}{end}{between}")
                })
            },
        )
    });
    let start = select(&["<!doctype html><body>", "<body>", "<body>", "<head>", "<li>", ""][..]);
    (start, prop::collection::vec(element, 1..5)).prop_map(|(start, elements)| start.to_owned() + &elements.concat())
}

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "word", "a", "1", "22", "th", "Copy", "é", "中文", "。", "（", "中\n文", "😀", " ", " ", " ", "\n", "\n\n ", "\t",
    "&nbsp;", "&shy;", "&#13;", "&#12;", "\u{200b}", "\u{3000}", "\u{2028}", ".", ",", "\"", "(", ")", "[1]", "¶", "↩",
    "Word", "•", "1. ", "[1] ", ". ", "\\(a_1\\)", "\\[\\pi\\]", "\\(", "\\)", "$$x^2$$", "\\begin{align*}", 
    "\\end{align*}",
];

/// Page text that would mean something in Markdown.
#[rustfmt::skip]
const MARKS: &[&str] = &[
    "*", "**", "_", "__", "`", "```", "~", "~~", "~~~", "#", "# ", "-", "- ", "+ ", "---", "=", "===", "1. ", "2) ", "&gt;",
    "|", "| a | b |", ":-", ":", "\\", "$", "$$", "$x$", "^", "!", "[", "]", "[ ] ", "[x] ", "[^1]", "[^1]: ", "[a]: b",
    "[a](b)", "![a](b)", "&lt;", "&lt;b>", "&lt;!--", "&lt;http://a.b>", "&lt;a@b.c>", "&amp;", "amp;", "&amp;lt;",
    "&amp;#35;", "{", "}", "    ",
];

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "<br>", "<br>", "<hr>", "<!--x-->", "<img src=a.png alt='a [b]'>", "<img class=emoji alt=' :) '>", "<wbr>",
    "<input type=checkbox>", "<input type=CHECKBOX checked>", "<script>x</script>", "<svg><text>x</text></svg>",
    "<a href=#x>#</a>", "<span class=lineno>1</span>", "<span class=copy-it>Copy</span>", "<i class=lang>js</i>",
    "<i role=tab aria-controls='c n1'></i>", "<noscript><p>Needs JavaScript</p></noscript>",
    "<sup><a href=#n1>1</a></sup>", "<sup><a href=#n2>2</a></sup>", "<a href=#n3>[a]</a>", "<a href=#r>↩</a>",
    "<a class=footnote href=#n1>(*)</a>", "<a name=n3></a>", "<span class=label>1.</span>",
    "<sup>[<a href=#n1>1</a>]</sup>", "<a href=#n2>[note 2]</a>", "<sup><a href=#n3>iv</a></sup>",
    "<script src=MathJax.js></script>", "<span>ab</span>", "<span class=c>Cd</span>", "<b>12</b>", "<time>ef</time>",
    "<svg aria-label=Yes></svg>", "<p>$$<br>a_1<br>$$</p>", "<em onclick=c>Copy</em>", "<sup>1</sup>",
    "<slot></slot>", "<template id=B:0></template>", "<template id=P:1></template>", "<!--$-->", "<!--/$-->",
    "<script type=math/tex>a<b % c\n$`](d)\\</script>", "<script type='math/tex; mode=display'>x|y</script>",
    "<span class=MathJax_Preview>x</span>", "<img class=latex alt='{\\displaystyle z }'>", "<math></math>",
    "<math alttext='{\\textstyle a}+{b}' class=block id=n2></math>", "<noscript><img src=b.png></noscript>",
    "<span class=math>\\(x_1\\)</span>", "<div class=math> $$ - y $$ </div>", "<math alttext='a*b*c'></math>",
    "<math display=block><mfrac><mi>ab</mi><msup><mn>1</mn><mo>%</mo></msup></mfrac><mtext> a_ </mtext></math>",
    "<math><mfenced open={><mroot><mi>x</mi></mroot><mspace/></mfenced><munderover><mo>\\</mo></munderover></math>",
    "<math><mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr><mtr></mtr></mtable><mover><mi>a</mi><mo>~</mo></mover></math>",
    "<math hidden><semantics><mi>x</mi><annotation encoding=application/x-tex>\\{y</annotation></semantics></math>",
];

/// Start tags, and chains of them, that are closed after their contents.
#[rustfmt::skip]
const CONTAINERS: &[&str] = &[
    "p", "p", "div", "div", "span", "h2", "h3", "blockquote", "article", "main", "nav", "aside", "ul", "li", "ul>li",
    "ol>li", "ol start=9>li", "menu>li", "dl>dt", "dl>dd", "details>summary", "figure>figcaption", "form", "dialog open",
    "b", "strong", "i", "em", "del", "code", "kbd", "sup", "sup", "sub", "ruby>rt", "rt", "a href=/a", "a href='/b (c)'", "a",
    "a href=javascript:x", "pre", "pre>code class=language-c", "span class=line", "div class=cm-content",
    "code style='white-space:pre-wrap;display:block'", "table class=js-file-line-container>tr>td", "td class=gutter",
    "button", "button class=faq", "button aria-expanded aria-controls=c", "h3>button", "noscript", "template",
    "div hidden", "span hidden id=c", "span aria-hidden=TRUE", "p style='display:block; DISPLAY : none !important'",
    "span class='hidden md:inline'", "span class='d-lg-none d-sm-block'", "div hidden class=tab-pane",
    "span class=flex", "span class=block", "span class=katex", "mjx-container display=true", "span class=math",
    "ol>li id=n1", "p id=n2", "div id=n1", "aside id=n3", "span id=n2", "span role=doc-backlink",
    "div>template shadowrootmode=open", "template shadowrootmode=open", "slot", "slot name=s", "span slot=s",
    "q", "cite", "label", "small", "span style='display:flex'", "span style='font-weight:700;font-style:italic'",
    "div style='white-space:pre-line'", "span class=whitespace-pre-wrap", "div>code", "span class='math display'",
    "math-renderer", "i class=material-icons", "span class=ltx_note_content>sup class=ltx_note_mark",
    "table class=footnote id=n3>tr>td", "pre>span id=p", "dt class=sig", "span class=katex>span class=katex-mathml",
    "span role=tooltip", "span style=display:block", "code>span data-line", "pre>div>code class=language-c",
    "div hidden id=S:0", "span hidden id=S:1", "span hidden=until-found id=S:1",
];

#[rustfmt::skip]
const CELLS: &[&str] = &[
    "td", "td", "td", "td", "td", "th", "th", "td colspan=2", "td rowspan=2", "td rowspan=0 colspan=0", "td hidden",
    "td colspan=' 3x' rowspan=3", "td colspan=128", "td class=label",
];
const ROWS: &[&str] = &["<tr>", "<tr>", "<tr>", "<tr>", "<thead><tr>", "<tbody><tr>", "<tfoot><tr>", "<tr hidden>"];

fn wrap(chain: &str, inside: &str) -> String {
    let close = |inside, tag: &str| format!("<{tag}>{inside}</{}>", tag.split(' ').next().unwrap_or(tag));
    chain.rsplit('>').fold(inside.to_owned(), close)
}

/// Pages that are dense with what the text rules and the Markdown writer treat specially.
pub fn rule_heavy_page() -> impl Strategy<Value = String> {
    let some = |one: BoxedStrategy<String>, most| prop::collection::vec(one, 0..=most).prop_map(|all| all.concat());
    let leaf = prop_oneof![
        40 => select(WORDS).prop_map(str::to_owned),
        20 => select(MARKS).prop_map(str::to_owned),
        30 => select(LEAVES).prop_map(str::to_owned),
        // Each side of the sizes at which a heading and a cell change their kind.
        1 => select(&[299, 300, 600][..]).prop_map(|size| "x".repeat(size)),
    ];
    let node = leaf.prop_recursive(4, 64, 4, move |inner| {
        let cell = (select(CELLS), some(inner.clone(), 2)).prop_map(|(cell, inside)| wrap(cell, &inside));
        let row = (select(ROWS), some(cell.boxed(), 4)).prop_map(|(row, cells)| format!("{row}{cells}"));
        let caption = prop::option::weighted(0.2, inner.clone().prop_map(|inside| wrap("caption", &inside)));
        let item = some(inner.clone(), 3).prop_map(|inside| wrap("li", &inside));
        prop_oneof![
            16 => (select(CONTAINERS), some(inner, 4)).prop_map(|(chain, inside)| wrap(chain, &inside)),
            1 => (select(&["ul", "ol"][..]), some(item.boxed(), 3)).prop_map(|(list, items)| wrap(list, &items)),
            1 => (caption, some(row.boxed(), 4))
                .prop_map(|(caption, rows)| wrap("table", &(caption.unwrap_or_default() + &rows))),
        ]
    });
    // Most pages end with notes, so that the references in them have targets.
    let notes = (some(node.clone().boxed(), 3), some(node.clone().boxed(), 3))
        .prop_map(|(first, second)| format!("<ol><li id=n1>{first}</li></ol><div id=n2>{second}</div>"));
    (some(node.boxed(), 6), prop::option::of(notes)).prop_map(|(body, notes)| body + &notes.unwrap_or_default())
}
