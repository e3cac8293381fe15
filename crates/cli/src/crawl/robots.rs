//! What a site asks of robots: in robots.txt, and on each page.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use robotxt::Robots;
use url::{Origin, Url};

use super::lists::Library;
use super::state::Seen;
use crate::failure::{Failure, Stop};

/// RFC 9309 lets a crawler keep the rules for this long.
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);
/// Directives whose value follows a colon, as a robot's name does.
const WITH_VALUES: [&str; 4] = ["unavailable_after", "max-snippet", "max-image-preview", "max-video-preview"];

/// The name that rules address this crawler by.
pub(super) fn token(user_agent: &str) -> String {
    user_agent.split(['/', ' ']).next().unwrap_or_default().to_ascii_lowercase()
}

/// A site's rules, or why nothing of it may be read.
pub(super) type Rules = Result<Arc<Robots>, Failure>;

#[derive(Default)]
pub(super) struct Sites(HashMap<Origin, (Instant, Rules)>);

impl Sites {
    /// The rules for an address, and whether they have just been read.
    pub fn rules(&mut self, url: &Url, library: &mut Library<'_>) -> Result<(Rules, bool), Stop> {
        if let Some((_, rules)) = self.0.get(&url.origin()).filter(|(since, _)| since.elapsed() < KEPT_FOR) {
            return Ok((rules.clone(), false));
        }
        let mut file = url.clone();
        file.set_path("/robots.txt");
        file.set_query(None);
        let keep = |text: &str, _: &Url| Seen {
            text: text[..text.floor_char_boundary(robotxt::BYTE_LIMIT + 1)].to_owned(),
            ..Seen::default()
        };
        let rules = match library.read(&file, &|_| true, keep)? {
            Ok(found) => Ok(Arc::new(Robots::parse(found.unwrap_or_default().text.as_bytes(), &library.visitor.robot))),
            Err(Failure { code, message }) => {
                Err(Failure::new(code, format!("{file} cannot be read, and then no page may be: {message}")))
            }
        };
        self.0.insert(url.origin(), (Instant::now(), rules.clone()));
        Ok((rules, true))
    }
}

/// Whether a page may be indexed, and whether its links may be followed. `headers` are its `X-Robots-Tag` fields.
pub(super) fn permits(metas: &[String], headers: &[String], robot: &str) -> (bool, bool) {
    let for_us = headers.iter().filter_map(|field| match field.split_once(':') {
        Some((name, rest)) if !name.contains(',') && !WITH_VALUES.contains(&&*name.trim().to_ascii_lowercase()) => {
            name.trim().eq_ignore_ascii_case(robot).then_some(rest)
        }
        _ => Some(field.as_str()),
    });
    // With its value, so that `max-image-preview: none` is not taken for `none`.
    let directives = for_us.chain(metas.iter().map(String::as_str)).flat_map(|list| list.split([',', ';']));
    let words: Vec<_> = directives.filter(|it| !it.contains(':')).flat_map(str::split_whitespace).collect();
    let allows =
        |ban: &str| !words.iter().any(|word| word.eq_ignore_ascii_case(ban) || word.eq_ignore_ascii_case("none"));
    (allows("noindex"), allows("nofollow"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_header_binds_the_robot_that_it_names_or_else_all() {
        let permits = |field: &str| super::permits(&[], &[field.to_owned()], "pagelens");
        assert_eq!(permits("NONE"), (false, false));
        assert_eq!(permits("PageLens: nofollow"), (true, false));
        assert_eq!(permits("otherbot: noindex"), (true, true));
        assert_eq!(permits("max-image-preview: none"), (true, true));
        assert_eq!(permits("unavailable_after: 1 Jan 2090, noindex"), (false, true));
    }
}
