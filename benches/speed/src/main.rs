//! Reads JSON Lines of `url` and `html`, and prints the milliseconds of CPU that each named contender took over each.

use std::error::Error;
use std::hint::black_box;

use cpu_time::ThreadTime;
use html5ever::tendril::TendrilSink;
use markup5ever_rcdom::RcDom;
use pagelens::{Options, Scope};
use serde_json::{Map, Value};

type Contender = fn(&str, &str);

const CONTENDERS: [(&str, Contender); 7] = [
    ("parse", |html, _| _ = black_box(pagelens::internal::parse_and_count(html))),
    ("rcdom", |html, _| _ = black_box(html5ever::parse_document(RcDom::default(), Default::default()).one(html))),
    ("main", |html, url| extract(html, Options::default().url(url))),
    ("page", |html, url| extract(html, Options::default().url(url).scope(Scope::Page))),
    ("chunks", |html, url| _ = black_box(pagelens::chunks(html, &Options::default().url(url).max_tokens(CHUNK_TOKENS)))),
    ("counted", |html, url| {
        let page = pagelens::extract(html, &Options::default().url(url)).expect("every page of the set can be read");
        black_box(tiktoken_rs::o200k_base_singleton().encode_ordinary(&page.content));
    }),
    ("mdream", |html, url| {
        let options = mdream::HtmlToMarkdownOptions::default().with_origin(url);
        black_box(mdream::html_to_markdown(html, options));
    }),
];

/// Turns are short enough to share the machine's moods, and long enough that each contender runs with warm caches.
const PAGES_PER_TURN: usize = 20;
const CHUNK_TOKENS: usize = 512;

fn extract(html: &str, options: Options) {
    black_box(pagelens::extract(html, &options).expect("every page of the set can be read"));
}

fn main() -> Result<(), Box<dyn Error>> {
    let lines = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a JSON Lines file of pages")?)?;
    let pages: Vec<Value> = lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let pages = pages.iter().map(|page| page["html"].as_str().zip(page["url"].as_str()));
    let pages: Vec<_> = pages.collect::<Option<_>>().ok_or("each line needs `html` and `url`")?;

    let names: Vec<String> = std::env::args().skip(2).collect();
    let chosen = CONTENDERS.iter().filter(|(name, _)| names.iter().any(|wanted| wanted == name));
    let mut contenders: Vec<_> = chosen.map(|&(name, read)| (name, read, Vec::new())).collect();
    // This loads the vocabulary.
    contenders.iter().for_each(|(_, read, _)| read(&"<p>High water is at noon.".repeat(CHUNK_TOKENS), pages[0].1));
    for turn in pages.chunks(PAGES_PER_TURN) {
        for (_, read, times) in &mut contenders {
            for (html, url) in turn {
                let start = ThreadTime::now();
                read(html, url);
                times.push(start.elapsed().as_secs_f64() * 1000.0);
            }
        }
        contenders.rotate_left(1);
    }
    let named = contenders.into_iter().map(|(name, _, times)| (name.to_owned(), times.into()));
    println!("{}", Value::from(named.collect::<Map<_, _>>()));
    Ok(())
}
