//! Repeats and nests random fragments, and checks that counted work and output grow no faster than the page.

use crate::base::work::{ODOMETER, PAID};
use crate::{Error, Extractor, Format, Images, Options, Scope};

/// In each fragment `@` is a counter. `{…}` is repeated with the page's size if the fragment stands once.
const AROUND: &[(&str, &str)] = &[
    ("<div class='{c@ }'>", "</div>"),
    ("<div id=d@ style='{a:b;}'>", "</div>"),
    ("<section{ d@}><h2>Part {x}</h2>", "</section>"),
    ("<article><h1>{ }Title</h1>", "</article>"),
    ("<div class=comment><b>Ann</b>", "</div>"),
    ("<ol start=99999999><li>", "</ol>"),
    ("<ul><li>", "</ul>"),
    ("<dl><dt>1<dd>", "</dl>"),
    ("<blockquote>", "</blockquote>"),
    ("<table><tr>{<th>h}<tr><td>", "</table>"),
    ("<table><tr>{<th rowspan=0>h}<th>h<tr><td>", "</table>"),
    ("<form><fieldset{ d@x} disabled><b id=a>Name{ }</b>", "</fieldset></form>"),
    ("<picture><source srcset='{/@.jpg 1w,}'>", "</picture><noscript>{<b></b>}<img src=a.png></noscript>"),
    ("<a href='/{a}'>", "</a>"),
    ("<a href=#n><object>", "</object></a>"),
    ("<p><a href='/{a}'>", ""),
    ("<base href='https://example.com/{a}/'>", ""),
    ("<link rel=canonical href='https://example.com/{a}'>", ""),
    ("<h2>Sum <math><mi>{x+}</mi></math></h2>", ""),
    ("<h2>A{<img src=a.png>}</h2>", ""),
    ("<span class=katex>", "</span>"),
    ("<span class='gutter copy sr-only'>", "</span>"),
    ("<span role=button>", "</span>"),
    ("<span>", "</span>"),
    ("<q>", "</q>"),
    ("<sub>", "</sub>"),
    ("<sup>", "</sup>"),
    ("<label>", "</label>"),
    ("<pre>", "</pre>"),
    ("<code>a.", "</code>"),
    ("<div style=white-space:pre>", "</div>"),
    ("<nav>", "</nav>"),
    ("<details><summary>More</summary>", "</details>"),
    ("<div><template shadowrootmode=open><slot></slot></template>", "</div>"),
    ("", "<ol><li>{<a id=n@></a>}The one source.</ol>"),
    ("", "<ol>{<li id=n@>Source @.}</ol>"),
    (
        "<script type=application/ld+json>[[\"@type\":\"Article\",\"author\":[{\"#a\",}]],[\"@id\":\"#a\"{,\"k@\":1}]]</script>",
        "",
    ),
    ("<style>{.c@ p,div>.d@,}a[display:none]</style>", ""),
    ("<style>{.a>p:nth-child(2n+@),[x@] p,}x[display:none]</style><div class=a>", "</div>"),
    ("<div>{<!---->}", "</div>"),
    ("<div hidden>", "</div>"),
    ("<noscript>", "</noscript>"),
    ("<div class='admonition note'><p class=title>Note{<i></i>}</p>", "</div>"),
];

const INSIDE: &[&str] = &[
    "<p>Entry @ notes that the wall held through the night, and through the morning.</p>",
    "<p>word",
    "word ",
    "<i>1</i>",
    "<span></span>",
    "<b id=b@>word</b>",
    "<!---->",
    "</x>",
    "<h3>Part @</h3><p>Work went on.</p>",
    "<h3><a href=/post/@>A story of the harbour wall, number @</a></h3><p>Its start…</p>",
    "<div class=post><a href=/u/@>Ann</a> <time>2024-01-02</time><p>A reply, number @, to the post.</p></div>",
    "<div><a href=/@></a><img src=@.png alt='A boat'>Name @</div>",
    "<li><a href=p@>Link @</a></li>",
    "<a href=p>word</a> ",
    "Claim<sup><a href=#n@>1</a></sup> ",
    "<img>",
    "<img src=a.png>",
    "<input aria-labelledby=a>",
    "<button aria-expanded=false aria-controls=d@>Open</button>",
    "<tr><td colspan=99>word<td>4.2 m",
    "<tr><td>word",
    "<dt>Term @<dd>word",
    "<link rel=alternate type=application/rss+xml href=f>",
    "<hr>",
    "<h4>Why @?</h4><div hidden>Because the wall held through the night, and through the morning.</div>",
    "<img src=a.png><a href=p><i></i></a>",
    "<br>",
    "word\n",
    "    \n",
    ")",
    "\u{301}",
    "\\(a^b\\) ",
    "<p>$1@.50</p>",
    "<pre><code>word\nword</code></pre>",
];

/// Reads a page, and gives all the text that it got.
type Call = fn(&str) -> Result<String, Error>;

const CALLS: &[Call] = &[
    |html| Ok(crate::extract(html, &Options::default())?.content),
    |html| Ok(crate::extract(html, &Options::default().scope(Scope::Page))?.content),
    |html| Ok(crate::extract(html, &Options::default().comments(true).images(Images::Caption))?.content),
    |html| {
        Ok(crate::extract(html, &Options::default().exclude([".ad ~ p", ":is(:is(.c0 div) div) :has(> x)"]))?.content)
    },
    |html| Ok(crate::read_page(html, &Options::default().max_chars(500).query("harbour word"))?.content),
    |html| Ok(crate::comment_context(html, &Options::default().max_chars(500))?.content),
    |html| Ok(crate::digest([html], &Options::default().max_chars(50_000).format(Format::Text))?.content),
    |html| crate::explain(html, &Options::default()).map(|_| String::new()),
    |html| {
        let chunks = crate::chunks(html, &Options::default().scope(Scope::Page).max_chars(300))?.into_iter();
        Ok(chunks.flat_map(|chunk| chunk.headings.into_iter().chain(chunk.url).chain([chunk.content])).collect())
    },
    by_cursors,
    |html| {
        use crate::Include::*;
        let options =
            Options::default().format(Format::Html).include([Links, Images, Tables, Posts, Product, LinkedData]);
        let page = crate::extract(html, &options)?;
        let links = page.links.into_iter().flatten().flat_map(|link| [link.text, link.url]);
        let cells = page.tables.into_iter().flatten().flat_map(|table| table.rows.concat());
        Ok(links.chain(cells).chain(page.posts.into_iter().flatten().map(|post| post.content)).collect())
    },
];

fn by_cursors(html: &str) -> Result<String, Error> {
    let extractor = Extractor::new(&Options::default().scope(Scope::Page).max_chars(500))?;
    let mut part = extractor.read_page(html)?;
    let mut text = part.content;
    while let Some(cursor) = part.next_cursor {
        part = extractor.with(|options| options.cursor(cursor))?.read_page(html)?;
        text += &part.content;
    }
    Ok(text)
}

/// How many times the fragments are repeated in the smaller page and in the larger.
const SIZES: [usize; 2] = [100, 500];
/// A step that the budget has paid for is counted up to this many times over.
const TICKS_PER_STEP: u64 = 12;
const MAX_OUTPUT_FACTOR: usize = 10;

#[derive(Debug)]
struct Shape {
    /// Each stands once, or is nested in itself as deep as the page's size.
    around: Vec<((&'static str, &'static str), bool)>,
    inside: String,
    call: usize,
}

impl Shape {
    fn random(seed: u32) -> Self {
        let mut state = seed;
        let mut below = |count: usize| {
            state = crate::base::words::mix(state, seed);
            state as usize % count
        };
        let around = (0..1 + below(3)).map(|place| (AROUND[below(AROUND.len())], place == 1)).collect();
        let inside = (0..1 + below(2)).map(|_| INSIDE[below(INSIDE.len())]).collect();
        Self { around, inside, call: below(CALLS.len()) }
    }

    fn page(&self, size: usize) -> String {
        let each = |text: &str, times: usize| -> String {
            (0..times).map(|count| text.replace('@', &format!("{count:03}"))).collect()
        };
        let grown = |fragment: &str, is_nested: bool| {
            let parts = fragment.split(['{', '}']).zip([false, true].into_iter().cycle());
            let times = |is_repeated: bool| if is_repeated && !is_nested { 2 * size } else { 1 };
            let text: String = parts.map(|(part, it)| if it { each(part, times(it)) } else { part.into() }).collect();
            // Braces are taken, so JSON and CSS are written with square brackets.
            let text = text.replace("[\"@", "{\"@").replace(",]]", "]}").replace("1]]", "1}]");
            let text = text.replace("[display:none]", "{display:none}");
            if is_nested { text.repeat(size / 4) } else { text }
        };
        let inner = each(&self.inside, size);
        let part = self.around.iter().fold(inner, |inner, &((open, close), is_nested)| {
            [grown(open, is_nested), inner, grown(close, is_nested)].concat()
        });
        format!(
            "<title>Sea wall</title><main><h1>Sea wall</h1><p>The town rebuilt its wall.</p>{part}<p>It held.</main>"
        )
    }

    fn fault(&self, call: Call) -> Option<String> {
        let [small, large] = SIZES.map(|size| Cost::of(&self.page(size), call));
        let linear = small.ticks * large.bytes / small.bytes;
        let allowed = 2 * linear + TICKS_PER_STEP * large.paid;
        let is_wordy = |cost: &Cost| cost.output > MAX_OUTPUT_FACTOR * cost.bytes as usize + (16 << 10);
        (large.ticks > allowed || is_wordy(&small) || is_wordy(&large))
            .then(|| format!("{self:?}: {small:?} {large:?}"))
    }
}

#[derive(Debug)]
struct Cost {
    bytes: u64,
    ticks: u64,
    /// What the page's budget granted, which is bounded by the page's size.
    paid: u64,
    output: usize,
}

impl Cost {
    fn of(html: &str, call: impl Fn(&str) -> Result<String, Error>) -> Self {
        ODOMETER.set(0);
        PAID.set(0);
        let output = call(html).unwrap_or_else(|error| panic!("{error}: {html}")).len();
        Self { bytes: html.len() as u64, ticks: ODOMETER.get(), paid: PAID.get(), output }
    }
}

/// `GROWTH_SHAPES` asks for a longer search.
#[test]
fn work_and_output_grow_no_faster_than_the_page() {
    let count = std::env::var("GROWTH_SHAPES").map_or(150, |count| count.parse().unwrap());
    let faults: Vec<_> = (1..=count).map(Shape::random).filter_map(|shape| shape.fault(CALLS[shape.call])).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn controls_references_and_secrets_grow_no_faster_than_the_page() {
    let around = [
        ("<div role=dialog><div aria-hidden=true>word</div>", "</div>"),
        ("<div role=treeitem onclick=a aria-describedby=a class=toast>", "</div>"),
        ("<nav><label id=a><div contenteditable>", "</div></label></nav>"),
    ];
    let inside = [
        "<input type=password value=harbour@>[button harbour@] <a href=/@>word</a>",
        "<label for=b>Part @</label><input id=b maxlength=1 value=1 aria-labelledby=a aria-errormessage=a aria-invalid=1>",
    ];
    let call: Call = |html| Ok(crate::extract(html, &Options::default().refs(true).since("# Sea wall"))?.content);
    for (around, inside) in around.into_iter().flat_map(|around| inside.map(|inside| (around, inside))) {
        assert_eq!(Shape { around: vec![(around, true)], inside: inside.into(), call: 0 }.fault(call), None);
    }
}

#[test]
fn a_loop_that_the_budget_does_not_see_is_a_fault() {
    let reading_siblings: Call = |html| {
        let tree = crate::parse::parse(html, true);
        let siblings = tree.elements().flat_map(|element| element.parent()).flat_map(|parent| parent.texts());
        Ok(siblings.count().to_string() + &CALLS[0](html)?)
    };
    let shape = Shape { around: Vec::new(), inside: "<p>word".to_owned(), call: 0 };
    assert!(shape.fault(CALLS[0]).is_none() && shape.fault(reading_siblings).is_some());
}

#[test]
fn an_extractor_parses_a_page_once_for_all_its_cursors() {
    let html = "<p>The wall held through the night, and through the morning after it.".repeat(200);
    let options = Options::default().scope(Scope::Page).max_chars(500);
    let afresh = |html: &str| {
        let mut cursor = crate::read_page(html, &options)?.next_cursor;
        while let Some(next) = cursor {
            cursor = crate::read_page(html, &options.clone().cursor(next))?.next_cursor;
        }
        Ok(String::new())
    };
    // The parser draws on the budget once for the nodes that it has made.
    let once = Cost::of(&html, |html| Ok(crate::read_page(html, &options)?.content)).paid;
    assert_eq!(Cost::of(&html, by_cursors).paid, once);
    assert!(Cost::of(&html, afresh).paid > 20 * once);
}
