//! Reads JSON Lines of `url` and `html`, and prints the CPU seconds that each contender took over them.

use std::error::Error;
use std::hint::black_box;

use cpu_time::ThreadTime;
use html5ever::tendril::TendrilSink;
use markup5ever_rcdom::RcDom;
use pagelens::{Options, Scope};
use serde_json::{Map, Value};

type Contender = fn(&str, &str);

const CONTENDERS: [(&str, Contender); 5] = [
    ("parse", |html, _| _ = black_box(pagelens::internal::parse_and_count(html))),
    ("rcdom", |html, _| _ = black_box(html5ever::parse_document(RcDom::default(), Default::default()).one(html))),
    ("main", |html, url| extract(html, Options::default().url(url))),
    ("page", |html, url| extract(html, Options::default().url(url).scope(Scope::Page))),
    ("mdream", |html, url| {
        let options = mdream::HtmlToMarkdownOptions::default().with_origin(url);
        black_box(mdream::html_to_markdown(html, options));
    }),
];

/// Turns are short enough to share the machine's moods, and long enough that each contender runs with warm caches.
const PAGES_PER_TURN: usize = 20;

fn extract(html: &str, options: Options) {
    black_box(pagelens::extract(html, &options).expect("every page of the set can be read"));
}

fn main() -> Result<(), Box<dyn Error>> {
    let lines = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a JSON Lines file of pages")?)?;
    let pages: Vec<Value> = lines.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let pages = pages.iter().map(|page| page["html"].as_str().zip(page["url"].as_str()));
    let pages: Vec<_> = pages.collect::<Option<_>>().ok_or("each line needs `html` and `url`")?;

    let mut seconds = [0.0; CONTENDERS.len()];
    for (round, turn) in pages.chunks(PAGES_PER_TURN).enumerate() {
        for index in (0..CONTENDERS.len()).map(|place| (place + round) % CONTENDERS.len()) {
            let start = ThreadTime::now();
            turn.iter().for_each(|(html, url)| CONTENDERS[index].1(html, url));
            seconds[index] += start.elapsed().as_secs_f64();
        }
    }
    let named = CONTENDERS.iter().zip(seconds).map(|((name, _), seconds)| (name.to_string(), seconds.into()));
    println!("{}", Value::from(named.collect::<Map<_, _>>()));
    Ok(())
}
