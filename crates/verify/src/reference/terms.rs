//! The terms that open the rules: white space, labels, classes and styles.

use super::dom::Node;

pub const HEADINGS: &[&str] = &["h1", "h2", "h3", "h4", "h5", "h6"];

pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}') || (c.is_control() && !c.is_whitespace())
}

pub fn without_invisible(text: &str) -> String {
    text.chars().filter(|&c| !is_invisible(c)).collect()
}

/// The characters that count for a label or a size.
pub fn ink(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c))
}

impl<'a> Node<'a> {
    /// The text of the node and all its descendants, hidden or not.
    pub fn all_text(self) -> String {
        std::iter::once(self).chain(self.descendants()).filter_map(Node::text).collect()
    }

    pub fn label(self) -> String {
        ink(&self.all_text()).collect()
    }

    pub fn has(self, attribute: &str) -> bool {
        self.attribute(attribute).is_some()
    }

    /// The attribute's value, empty if it is missing.
    pub fn value(self, attribute: &str) -> &'a str {
        self.attribute(attribute).unwrap_or_default()
    }

    pub fn has_keyword(self, attribute: &str, keyword: &str) -> bool {
        self.value(attribute).eq_ignore_ascii_case(keyword)
    }

    pub fn has_role(self, roles: &[&str]) -> bool {
        roles.iter().any(|role| self.has_keyword("role", role))
    }

    pub fn classes(self) -> impl Iterator<Item = &'a str> {
        self.value("class").split_ascii_whitespace()
    }

    pub fn has_class(self, any_of: &[&str]) -> bool {
        self.classes().any(|class| any_of.contains(&class))
    }

    pub fn class_mentions(self, any_of: &[&str]) -> bool {
        let class = self.value("class").to_ascii_lowercase();
        any_of.iter().any(|word| class.contains(word))
    }

    pub fn style(self, property: &str) -> String {
        let mut declarations = self.value("style").split(';').filter_map(|declaration| declaration.split_once(':'));
        let last = declarations.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(property));
        let value = last.map_or("", |(_, value)| value).trim().to_ascii_lowercase();
        value.strip_suffix("!important").unwrap_or(&value).trim().to_owned()
    }
}
