//! What has been remembered of sites: a selector, exclusions and a kind, by site and path.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::base::Error;
use crate::parse::Selector;
use crate::types::{Kind, Options};

const VERSION: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rules {
    version: u64,
    rules: Vec<Rule>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rule {
    pub site: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
}

impl Rules {
    pub fn of(options: &Options) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let json = options.rules.as_deref().unwrap_or_default().trim_start_matches('\u{feff}');
        if json.trim().is_empty() {
            return Ok(Self::default());
        }
        let wrong = |cause: String| Error::invalid_option(format!("`rules` cannot be used: {cause}"));
        let unreadable = |cause: serde_json::Error| {
            wrong(format!(
                r#"{cause}; write JSON such as {{"version": 1, "rules": [{{"site": "example.com", "selector": ".post"}}]}}"#
            ))
        };
        let Versioned { version } = serde_json::from_str(json).map_err(unreadable)?;
        if version != VERSION {
            return Err(wrong(format!("they are of version {version}, and this pagelens reads version {VERSION}")));
        }
        let rules: Self = serde_json::from_str(json).map_err(unreadable)?;
        for rule in &rules.rules {
            let site = &rule.site;
            if host_pattern(site).is_none() {
                return Err(wrong(format!("`{site}` is not a site; write a host alone, such as example.com")));
            }
            if rule.path.as_ref().is_some_and(|path| !path.starts_with(['/', '*'])) {
                return Err(wrong(format!("a path for {site} must start with `/` or `*`, as in /posts/*")));
            }
            for css in rule.selector.iter().chain(&rule.exclude) {
                Selector::parse(css).map_err(|cause| wrong(format!("in the rule for {site}, {cause}")))?;
            }
        }
        Ok(rules)
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    /// All the rules for an address, as one. Their exclusions add up; otherwise the longer path, then the later, wins.
    pub fn for_page(&self, url: &Url) -> Option<Rule> {
        let (host, path) = (site_of(url)?, decoded(url.path()));
        let applies = |rule: &&Rule| {
            host_pattern(&rule.site).is_some_and(|pattern| matches(&pattern, host))
                && rule.path.as_ref().is_none_or(|pattern| matches(&decoded(pattern), &path))
        };
        let mut rules: Vec<_> = self.rules.iter().filter(applies).collect();
        rules.sort_by_cached_key(|rule| rule.path.as_ref().map_or(0, String::len));
        rules.into_iter().cloned().reduce(|general, specific| Rule {
            selector: specific.selector.or(general.selector),
            exclude: [general.exclude, specific.exclude].concat(),
            kind: specific.kind.or(general.kind),
            ..specific
        })
    }
}

/// The rules of `options` as JSON, with its selectors stored for the site of its `url`.
pub(crate) fn with_site(options: &Options) -> Result<String, Error> {
    let url = options.url.as_deref().and_then(|url| Url::parse(url).ok());
    let Some(site) = url.as_ref().and_then(site_of) else {
        return Err(Error::invalid_option("a rule is remembered for a site; give the page's address as `url`"));
    };
    if options.selector.is_none() && options.exclude.is_empty() {
        return Err(Error::invalid_option("there is nothing to remember; give a `selector` or an `exclude`"));
    }
    let Rules { mut rules, .. } = Rules::of(options)?;
    let is_for_site = |rule: &Rule| rule.path.is_none() && host_pattern(&rule.site).as_deref() == Some(site);
    let place = rules.iter().rposition(is_for_site).unwrap_or_else(|| {
        rules.push(Rule { site: site.to_owned(), ..Rule::default() });
        rules.len() - 1
    });
    let rule = &mut rules[place];
    rule.selector = options.selector.clone().or(rule.selector.take());
    if !options.exclude.is_empty() {
        rule.exclude.clone_from(&options.exclude);
    }
    let json = serde_json::to_string_pretty(&Rules { version: VERSION, rules });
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
