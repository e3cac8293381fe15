//! What has been remembered of sites: a selector, exclusions and a kind, by site and path.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::base::Error;
use crate::parse::Selector;
use crate::types::{Kind, Options};

const VERSION: u64 = 1;
/// As many as a name in the DNS can have.
const MAX_LABELS: usize = 127;

/// The rules as they are stored.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u64,
    rules: Vec<Written>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    site: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    selector: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    exclude: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<Kind>,
}

impl File {
    fn read(json: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let json = json.trim_start_matches('\u{feff}');
        if json.trim().is_empty() {
            return Ok(Self::default());
        }
        let unreadable = |cause: serde_json::Error| {
            wrong(format!(
                r#"{cause}; write JSON such as {{"version": 1, "rules": [{{"site": "example.com", "selector": ".post"}}]}}"#
            ))
        };
        let Versioned { version } = serde_json::from_str(json).map_err(unreadable)?;
        if version != VERSION {
            return Err(wrong(format!("they are of version {version}, and this pagelens reads version {VERSION}")));
        }
        serde_json::from_str(json).map_err(unreadable)
    }
}

fn wrong(cause: String) -> Error {
    Error::invalid_option(format!("`rules` cannot be used: {cause}"))
}

#[derive(Default)]
pub(crate) struct Rules {
    pub json: String,
    /// A site that has a `*` is under the whole labels that follow its last, such as `.example.com`, or under none.
    by_host: HashMap<String, Vec<Parsed>>,
}

struct Parsed {
    written: Written,
    host: String,
    path: Option<String>,
    selector: Option<Selector>,
    exclude: Vec<Selector>,
    /// The longer path, then the later rule, ranks higher.
    rank: usize,
}

/// All the rules for an address, as one. Their exclusions add up; otherwise the highest rank wins.
#[derive(Default)]
pub(crate) struct Rule<'r> {
    /// With the site that it was remembered for.
    pub selector: Option<(&'r str, &'r Selector)>,
    pub exclude: Vec<&'r Selector>,
    pub kind: Option<Kind>,
}

impl Rules {
    pub fn parse(json: String) -> Result<Self, Error> {
        let File { mut rules, .. } = File::read(&json)?;
        rules.sort_by_cached_key(|rule| rule.path.as_ref().map_or(0, String::len));
        let mut by_host = HashMap::<_, Vec<_>>::new();
        for (rank, written) in rules.into_iter().enumerate() {
            let site = &written.site;
            let Some(host) = host_pattern(site) else {
                return Err(wrong(format!("`{site}` is not a site; write a host alone, such as example.com")));
            };
            if written.path.as_ref().is_some_and(|path| !path.starts_with(['/', '*'])) {
                return Err(wrong(format!("a path for {site} must start with `/` or `*`, as in /posts/*")));
            }
            let parse =
                |css: &String| Selector::parse(css).map_err(|cause| wrong(format!("in the rule for {site}, {cause}")));
            let selector = written.selector.as_ref().map(parse).transpose()?;
            let exclude = written.exclude.iter().map(parse).collect::<Result<_, _>>()?;
            let key = host.rsplit_once('*').map_or(&*host, |(_, end)| &end[end.find('.').unwrap_or(end.len())..]);
            let path = written.path.as_deref().map(decoded);
            by_host.entry(key.to_owned()).or_default().push(Parsed { written, host, path, selector, exclude, rank });
        }
        Ok(Self { json, by_host })
    }

    pub fn for_page(&self, url: &Url) -> Rule<'_> {
        let Some(host) = site_of(url).filter(|_| !self.by_host.is_empty()) else { return Rule::default() };
        let path = decoded(url.path());
        let applies =
            |rule: &&Parsed| matches(&rule.host, host) && rule.path.as_ref().is_none_or(|own| matches(own, &path));
        let endings = host.rmatch_indices('.').take(MAX_LABELS).filter(|&(at, _)| at > 0).map(|(at, _)| &host[at..]);
        let mut rules: Vec<_> =
            endings.chain([host, ""]).filter_map(|key| self.by_host.get(key)).flatten().filter(applies).collect();
        rules.sort_by_cached_key(|rule| rule.rank);
        Rule {
            selector: rules.iter().rev().find_map(|rule| Some((&*rule.written.site, rule.selector.as_ref()?))),
            exclude: rules.iter().flat_map(|rule| &rule.exclude).collect(),
            kind: rules.iter().rev().find_map(|rule| rule.written.kind),
        }
    }
}

/// The rules as JSON, with the selectors of `options` stored for the site of its `url`.
pub(crate) fn with_site(rules: &Rules, options: &Options) -> Result<String, Error> {
    let url = options.url.as_deref().and_then(|url| Url::parse(url).ok());
    let Some(site) = url.as_ref().and_then(site_of) else {
        return Err(Error::invalid_option("a rule is remembered for a site; give the page's address as `url`"));
    };
    if options.selector.is_none() && options.exclude.is_empty() {
        return Err(Error::invalid_option("there is nothing to remember; give a `selector` or an `exclude`"));
    }
    let File { mut rules, .. } = File::read(&rules.json)?;
    let is_for_site = |rule: &Written| rule.path.is_none() && host_pattern(&rule.site).as_deref() == Some(site);
    let place = rules.iter().rposition(is_for_site).unwrap_or_else(|| {
        rules.push(Written { site: site.to_owned(), ..Written::default() });
        rules.len() - 1
    });
    let rule = &mut rules[place];
    rule.selector = options.selector.clone().or(rule.selector.take());
    if !options.exclude.is_empty() {
        rule.exclude.clone_from(&options.exclude);
    }
    let json = serde_json::to_string_pretty(&File { version: VERSION, rules });
    json.map(|json| json + "\n").map_err(|cause| Error::invalid_option(format!("`rules` cannot be written: {cause}")))
}

fn site_of(url: &Url) -> Option<&str> {
    url.host_str().map(|host| host.strip_prefix("www.").unwrap_or(host))
}

/// The site as an address would spell it: in lower case and Punycode.
fn host_pattern(site: &str) -> Option<String> {
    let host = url::Host::parse(site).ok()?.to_string();
    Some(host.strip_prefix("www.").unwrap_or(&host).to_owned())
}

/// Without percent escapes or a final slash, so that `/友链` names `/%E5%8F%8B%E9%93%BE/`.
fn decoded(path: &str) -> String {
    percent_encoding::percent_decode_str(path.trim_end_matches('/')).decode_utf8_lossy().into_owned()
}

/// `*` stands for any text.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(start).and_then(|text| text.strip_suffix(end));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |left, part| Some(left.split_once(part)?.1))).is_some()
}
