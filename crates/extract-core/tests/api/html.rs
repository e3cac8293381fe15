//! `format=html`.

use pagelens::{Format, Header, Options, Scope, chunks, extract};

fn options() -> Options {
    Options::default().scope(Scope::Page).format(Format::Html)
}

fn html(page: &str) -> String {
    extract(page, &options()).unwrap().content
}

#[test]
fn nothing_of_the_page_is_live() {
    let page = "<p onclick=a() style=color:red class=x>&lt;script>b()&lt;/script> &amp; <a href='java\nscript:c()'>c</a> \
                <a href=file:///etc>d</a> <a href='/e\"onload=\"f' target=_blank>e</a>\u{ffff}<script>g()</script>\
                <img src=h.png alt='A \"><b> boat' onerror=i()><iframe src=https://example.com/embed/1 title=Film></iframe>\
                <form><input value=j><button>k</button></form>";
    assert_eq!(
        html(page),
        "<p>&lt;script&gt;b()&lt;/script&gt; &amp; c d <a href=\"/e&quot;onload=&quot;f\">e</a>\u{fffd}\
         <img src=\"h.png\" alt=\"A &quot;&gt;&lt;b&gt; boat\"/><a href=\"https://example.com/embed/1\">Film</a></p>"
    );
}

#[test]
fn lists_quotations_and_code_are_nested_and_closed() {
    let page = "<ol start=3><li>a<ul><li>b<li><b>c <i>d</i></b></ul><li value=7><p>e<p>f</ol>\
                <blockquote><pre><code class=language-c>a<b\n  c</code></pre></blockquote>";
    assert_eq!(
        html(&page.replace("a<b\n", "a&lt;b\n")),
        "<ol start=\"3\"><li>a\n<ul><li>b</li>\n<li><strong>c <em>d</em></strong></li></ul></li>\n\
         <li value=\"7\">e\n<p>f</p></li></ol>\n\
         <blockquote><pre><code class=\"language-c\">a&lt;b\n  c</code></pre></blockquote>"
    );
}

#[test]
fn a_table_keeps_its_header_rows_and_spans() {
    let page = "<table><thead><tr><th rowspan=2>A<th colspan=2>B<tr><th>C<th>D</thead><tr><td>1<td><td>3</table>";
    assert_eq!(
        html(page),
        "<table>\n<thead><tr><th rowspan=\"2\">A</th><th colspan=\"2\">B</th></tr>\n<tr><th>C</th><th>D</th></tr></thead>\n\
         <tbody><tr><td>1</td><td></td><td>3</td></tr></tbody>\n</table>"
    );
}

#[test]
fn read_again_it_gives_the_same_markdown() {
    let page = "<h2>Tides</h2><p>High<br>water<sup><a href=#n>1</a></sup> is <s>at</s> <code>x<sub>1</sub></code> \
                <script type=math/tex>a<b</script>.<hr><script type='math/tex; mode=display'>c^2</script>\
                <ol><li id=n>By the tables.</ol>";
    let markdown = |page: &str| extract(page, &Options::default().scope(Scope::Page)).unwrap().content;
    assert_eq!(markdown(&html(page)), markdown(page));
}

#[test]
fn every_part_and_chunk_is_closed_and_within_its_budget() {
    let page = format!("<title>A &lt; B</title><ul>{}</ul>", "<li>High water is at <b>noon</b>.".repeat(9));
    let options = options().max_chars(150).header(Header::Source);
    let part = extract(&page, &options).unwrap().content;
    assert!(
        part.starts_with("<p>Title: A &lt; B</p>") && part.ends_with("</li></ul>\n\n<p>[… truncated]</p>"),
        "{part}"
    );
    assert!(
        chunks(&page, &options)
            .unwrap()
            .iter()
            .all(|chunk| chunk.chars <= 150 && chunk.content.ends_with("</li></ul>"))
    );
}
