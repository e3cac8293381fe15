//! Which addresses a crawl may read, and one spelling for each.

use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::http::without_credentials;

/// What these files hold is never a page.
#[rustfmt::skip]
const NOT_PAGES: [&str; 58] = [
    "7z", "apk", "atom", "avi", "avif", "bin", "bmp", "bz2", "css", "csv", "deb", "dmg", "doc", "docx", "eot", "epub",
    "exe", "flac", "gif", "gz", "ico", "ics", "iso", "jar", "jpeg", "jpg", "m4a", "mkv", "mov", "mp3", "mp4", "msi",
    "odt", "ogg", "otf", "pdf", "png", "ppt", "pptx", "rar", "rpm", "rss", "svg", "tar", "tgz", "tif", "tiff", "ttf",
    "wasm", "wav", "webm", "webp", "whl", "woff", "woff2", "xls", "xlsx", "zip",
];
/// Parameters that name a visitor or a campaign, and never a page.
#[rustfmt::skip]
const VISITOR_PARAMETERS: [&str; 15] = [
    "phpsessid", "jsessionid", "aspsessionid", "sessid", "cfid", "cftoken", "oscsid", "zenid", "utm_",
    "fbclid", "gclid", "msclkid", "mc_eid", "mc_cid", "_ga",
];
/// These may number a story or a conference's session too, so they go only with a value that is a token.
const MAY_BE_SESSIONS: [&str; 6] = ["sid", "s", "session", "sessionid", "session_id", "sess"];
const MIN_TOKEN_BYTES: usize = 16;

/// Checks an address on the command line.
pub(super) fn web_address(given: &str) -> Result<Url, String> {
    let url = Url::parse(given).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("give a web address, such as https://example.com/docs/; `extract --base-url` reads a folder".into())
}

/// Without its fragment, password, session id and tracking parameters.
pub(super) fn tidy(url: &Url) -> Url {
    let mut url = without_credentials(url.clone());
    url.set_fragment(None);
    let is_visitors = |parameter: &str| {
        let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
        let name = name.to_ascii_lowercase();
        let is_named =
            |known: &&str| name == *known || (["utm_", "aspsessionid"].contains(known) && name.starts_with(known));
        VISITOR_PARAMETERS.iter().any(is_named) || (MAY_BE_SESSIONS.contains(&&*name) && is_token(value))
    };
    let query = url.query().unwrap_or("").split('&').filter(|it| !it.is_empty() && !is_visitors(it));
    let query = query.collect::<Vec<_>>().join("&");
    url.set_query(Some(&*query).filter(|query| !query.is_empty()));
    // Java puts a session after a semicolon, and ASP.NET in a folder of its own.
    let segments = url.path().split('/').filter(|segment| !(segment.starts_with("(S(") && segment.ends_with("))")));
    let bare = segments
        .map(|segment| segment.split_once(';').filter(|(_, rest)| is_visitors(rest)).map_or(segment, |it| it.0));
    let path = bare.collect::<Vec<_>>().join("/");
    url.set_path(&path);
    url
}

/// Whether a text looks drawn at random.
pub(super) fn is_token(text: &str) -> bool {
    let has_dash = text.contains('-');
    text.len() >= MIN_TOKEN_BYTES
        && text
            .bytes()
            .all(|byte| byte.is_ascii_hexdigit() || byte == b'-' || (byte.is_ascii_alphabetic() && !has_dash))
        && text.bytes().any(|byte| byte.is_ascii_digit())
}

#[derive(Clone)]
pub(super) struct Scope {
    /// Each is the address of a folder, with any password that was given for its site.
    roots: Vec<Url>,
    include: Vec<String>,
    exclude: Vec<String>,
}

impl Scope {
    pub fn new(starts: &[Url], within: &[Url], include: &[String], exclude: &[String]) -> Self {
        let roots = starts.iter().chain(within).map(folder_of).collect();
        Self { roots, include: include.to_vec(), exclude: exclude.to_vec() }
    }

    /// Goes with a start that redirects out of the scope: to the same folder on the new site, or else to the new address's own.
    pub fn follow(&mut self, start: &Url, target: &Url) {
        let mut moved = folder_of(target);
        let own = self.roots.iter().find(|root| is_under(root, start)).map(|root| root.path().to_owned());
        own.filter(|path| target.path().starts_with(path)).into_iter().for_each(|path| moved.set_path(&path));
        self.roots.push(moved);
    }

    /// The widest folder that an address is under.
    pub fn root_of(&self, url: &Url) -> Option<Url> {
        self.roots.iter().filter(|root| is_under(root, url)).min_by_key(|root| root.path().len()).map(tidy)
    }

    pub fn holds(&self, url: &Url) -> bool {
        self.roots.iter().any(|root| is_under(root, url))
    }

    pub fn is_on_site(&self, url: &Url) -> bool {
        self.roots.iter().any(|root| root.origin() == url.origin())
    }

    /// Whether the filters let a path through.
    pub fn passes(&self, url: &Url) -> bool {
        let path = &url[Position::BeforePath..Position::AfterQuery];
        let decoded = percent_decode_str(path).decode_utf8_lossy();
        let any = |patterns: &[String]| patterns.iter().any(|pattern| fits(pattern, path) || fits(pattern, &decoded));
        (self.include.is_empty() || any(&self.include)) && !any(&self.exclude)
    }

    /// The address to ask for, with the password that was given for its site.
    pub fn signed(&self, url: &Url) -> Url {
        let mut signed = url.clone();
        if let Some(root) = self.roots.iter().find(|root| root.origin() == url.origin() && !root.username().is_empty())
        {
            // These fail only on an address with no host.
            let _ = (signed.set_username(root.username()), signed.set_password(root.password()));
        }
        signed
    }
}

pub(super) fn may_be_page(url: &Url) -> bool {
    let name = url.path().rsplit('/').next().unwrap_or("").to_ascii_lowercase();
    // The second holds all of a site's pages over again.
    !["llms.txt", "llms-full.txt"].contains(&&*name)
        && name.rsplit_once('.').is_none_or(|(_, ending)| !NOT_PAGES.contains(&ending))
}

/// A last part with an ending such as `.html` is a file. Any other, such as `docs` or `3.12`, is a folder.
fn folder_of(url: &Url) -> Url {
    let (mut folder, (parent, name)) = (url.clone(), url.path().rsplit_once('/').unwrap_or_default());
    let is_file =
        name.rsplit_once('.').is_some_and(|(_, it)| it.len() > 1 && it.bytes().all(|byte| byte.is_ascii_alphabetic()));
    folder.set_path(&if is_file || name.is_empty() { format!("{parent}/") } else { format!("{parent}/{name}/") });
    folder.set_query(None);
    folder.set_fragment(None);
    folder
}

fn is_under(root: &Url, url: &Url) -> bool {
    root.origin() == url.origin()
        && (url.path().starts_with(root.path()) || root.path().strip_suffix('/') == Some(url.path()))
}

/// As in robots.txt, but a pattern that does not start with a slash may start anywhere.
fn fits(pattern: &str, path: &str) -> bool {
    let (pattern, is_whole) = pattern.strip_suffix('$').map_or((pattern, false), |pattern| (pattern, true));
    let mut parts: Vec<_> = pattern.split('*').collect();
    if !pattern.starts_with('/') {
        parts.insert(0, "");
    }
    let last = if is_whole && parts.len() > 1 { parts.pop() } else { None };
    let after = parts[1..]
        .iter()
        .try_fold(path.strip_prefix(parts[0]), |rest, part| Some(rest?.split_once(part).map(|it| it.1)));
    after.flatten().is_some_and(|rest| last.map_or(!is_whole || rest.is_empty(), |last| rest.ends_with(last)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(path: &str) -> Url {
        Url::parse("https://example.com").unwrap().join(path).unwrap()
    }

    #[test]
    fn a_session_is_taken_out_of_an_address_and_a_storys_number_is_not() {
        for (given, tidied) in [
            ("/a;JSESSIONID=1?t=2&PHPSESSID=x&utm_source=y#top", "/a?t=2"),
            ("/(S(lit3py55t21z5v55))/a?sid=0123456789abcdef0123", "/a"),
            ("/a;b?sid=41&s=tides&session=opening-keynote-2025", "/a;b?sid=41&s=tides&session=opening-keynote-2025"),
        ] {
            assert_eq!(tidy(&at(given)), at(tidied));
        }
    }

    #[test]
    fn a_start_stands_for_its_folder() {
        let holds = |start: &str, other: &str| Scope::new(&[at(start)], &[], &[], &[]).holds(&at(other));
        for start in ["/docs", "/docs/", "/docs/index.html?lang=en"] {
            assert!(["/docs", "/docs/a/b"].iter().all(|other| holds(start, other)), "{start}");
            assert!(!["/", "/docs-old/", "http://example.com/docs/a"].iter().any(|other| holds(start, other)));
        }
        assert!(holds("/3.12", "/3.12/a") && !holds("/3.12", "/3.11/a"));
    }

    #[test]
    fn a_pattern_matches_from_the_start_unless_it_says_otherwise() {
        let path = "/docs/api/v2.html?sort=up";
        assert!(["/docs", "/*/api/", "*?sort=", "api/", "/docs/*up$", "up$"].iter().all(|pattern| fits(pattern, path)));
        assert!(!["/api", "/docs$", "*.html$", "/docs/*v3"].iter().any(|pattern| fits(pattern, path)));
        assert!(fits("/docs$", "/docs"));
    }
}
