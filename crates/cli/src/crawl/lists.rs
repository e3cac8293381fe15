//! The files in which a site lists its pages: sitemaps and llms.txt.

use pulldown_cmark::{Parser, Tag};
use quick_xml::events::Event;
use url::Url;

use super::scope::Scope;
use super::state::{Record, Seen, State};
use super::visit::Visitor;
use crate::failure::{Failure, Stop};
use crate::http::body::{decode_document, decompress};
use crate::http::{Answer, MAX_REDIRECTS, Validators, refusal};

/// Fetches a site's files for robots, and remembers them for the next run.
pub(super) struct Library<'a> {
    pub visitor: &'a Visitor,
    pub scope: &'a Scope,
    pub state: &'a mut State,
}

impl Library<'_> {
    /// What `parse` makes of a file, or `None` if the site has none. A redirect is followed if `may_go` to its target.
    pub fn read(
        &mut self,
        url: &Url,
        may_go: &dyn Fn(&Url) -> bool,
        parse: impl Fn(&str, &Url) -> Seen,
    ) -> Result<Result<Option<Seen>, Failure>, Stop> {
        let (fetcher, mut url) = (&self.visitor.fetcher, url.clone());
        for _ in 0..=MAX_REDIRECTS {
            // The same address may be read as a page too.
            let key = format!("list {url}");
            let known = self.state.get(&key)?.filter(|known| self.state.is_current(known)).unwrap_or_default();
            let answer = fetcher.ask(&self.scope.signed(&url), &known.validators, |response| {
                // A sitemap is often gzipped as a file, which its first bytes tell.
                Ok((Validators::of(&response), decompress(fetcher.bytes(response)?, "gzip")?))
            });
            match answer {
                Ok(Answer::Body((validators, bytes))) => {
                    let seen = parse(&decode_document(&bytes, None), &url);
                    self.state.put(Record { url: key, validators, seen: seen.clone(), ..Record::default() })?;
                    return Ok(Ok(Some(seen)));
                }
                Ok(Answer::Unchanged) => return Ok(Ok(Some(known.seen))),
                Ok(Answer::Moved(target)) if may_go(&target) => url = crate::http::without_credentials(target),
                Ok(Answer::Refused(status)) if status.is_server_error() || status.as_u16() == 429 => {
                    return Ok(Err(refusal(status)));
                }
                Ok(Answer::Moved(_) | Answer::Refused(_)) => break,
                Err(failure) => return Ok(Err(failure)),
            }
        }
        Ok(Ok(None))
    }
}

/// A sitemap's pages as `links` and an index's sitemaps as `parts`. Feeds and plain lists count as sitemaps too.
pub(super) fn sitemap(text: &str, url: &Url) -> Seen {
    let mut seen = Seen::default();
    if !text.trim_start().starts_with('<') {
        seen.links = text.lines().filter_map(|line| Url::parse(line.trim()).ok()).map(String::from).collect();
        return seen;
    }
    let (mut reader, mut open, mut value) = (quick_xml::Reader::from_str(text.trim_start()), Vec::new(), String::new());
    reader.config_mut().expand_empty_elements = true;
    // What comes before any damage still counts.
    while let Ok(event) = reader.read_event() {
        let written = String::from_utf8_lossy(&event).into_owned();
        match event {
            Event::Start(element) => {
                open.push(element.local_name().as_ref().to_vec());
                let href = element
                    .try_get_attribute("href")
                    .ok()
                    .flatten()
                    .map(|it| String::from_utf8_lossy(&it.value).into_owned());
                value = href
                    .and_then(|href| Some(quick_xml::escape::unescape(&href).ok()?.into_owned()))
                    .unwrap_or_default();
            }
            Event::Text(_) | Event::CData(_) => value.push_str(&written),
            Event::GeneralRef(_) => value.extend(quick_xml::escape::unescape(&format!("&{written};"))),
            Event::End(_) => {
                let name = open.pop().unwrap_or_default();
                let list = match (open.last().map(Vec::as_slice), &name[..]) {
                    (Some(b"url"), b"loc") | (Some(b"item" | b"entry"), b"link") => &mut seen.links,
                    (Some(b"sitemap"), b"loc") => &mut seen.parts,
                    _ => continue,
                };
                list.extend(url.join(std::mem::take(&mut value).trim()).map(String::from));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    seen
}

/// The links of an llms.txt, which are relative to its `Base URL:` line or else to the file.
pub(super) fn llms_txt(text: &str, url: &Url) -> Seen {
    // Many servers answer any path with a page.
    let text = if text.trim_start().starts_with('<') { "" } else { text };
    let preamble = text.lines().take_while(|line| !line.starts_with("## "));
    let declared = preamble.filter_map(|line| line.trim_start_matches(['>', ' ']).strip_prefix("Base URL:")).next();
    let base = declared.and_then(|base| url.join(base.trim().trim_matches(['<', '>'])).ok());
    let base = base.filter(|base| base.as_str().len() <= super::traps::MAX_ADDRESS_BYTES).unwrap_or(url.clone());
    let links = Parser::new(text).filter_map(|event| match event {
        pulldown_cmark::Event::Start(Tag::Link { dest_url, .. }) => base.join(&dest_url).ok(),
        _ => None,
    });
    Seen { links: links.map(String::from).collect(), ..Seen::default() }
}
