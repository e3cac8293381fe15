//! The things that a page's JSON-LD describes, with references between them followed.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::words::plain;
use crate::base::json::{Json, Value};
use crate::base::work::Work;

/// Pages describe a dozen things at the top level. Those that describe hundreds are lists.
const MAX_THINGS: usize = 256;

pub(super) struct LinkedData<'j> {
    json: &'j Json<'j>,
    work: &'j Work,
    /// What is described at the top level, in a `@graph`, or as the `mainEntity` of either.
    things: Vec<(Class, Value<'j>)>,
    by_id: OnceCell<HashMap<&'j str, Value<'j>>>,
}

/// The groups of schema.org types that are read alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    /// An article, post, recipe or the like: the work that a page presents.
    Work,
    Page,
    Product,
    Site,
    Organization,
    Other,
}

impl<'j> LinkedData<'j> {
    pub fn new(json: &'j Json<'j>, work: &'j Work) -> Self {
        let tops = json.root().members().flat_map(Value::each);
        let nodes = tops.flat_map(|top| [top].into_iter().chain(top.all("@graph").flat_map(Value::each)));
        let things = nodes.flat_map(|node| [node].into_iter().chain(node.get("mainEntity")));
        let things = things.filter(|thing| thing.is_object()).take(MAX_THINGS);
        Self { json, work, things: things.map(|thing| (class_of(thing), thing)).collect(), by_id: OnceCell::new() }
    }

    pub fn types(&self) -> impl Iterator<Item = &'j str> {
        self.things.iter().flat_map(|&(_, thing)| types_of(thing))
    }

    pub fn of(&self, class: Class) -> impl Iterator<Item = Value<'j>> {
        self.things.iter().filter(move |(found, _)| *found == class).map(|&(_, thing)| thing)
    }

    /// The first text that a thing of this class has for the property.
    pub fn text(&self, class: Class, key: &str) -> Option<String> {
        self.of(class).find_map(|thing| text(thing, key))
    }

    /// A value that stands for something named: the name itself, an object, or a reference to one.
    pub fn name(&self, value: Value<'j>) -> Option<String> {
        let value = self.resolve(value);
        if !value.is_object() {
            return plain(&value.unescaped());
        }
        text(value, "name").or_else(|| Some(format!("{} {}", text(value, "givenName")?, text(value, "familyName")?)))
    }

    /// As [`Self::name`], also where a `Role` stands for the value of `key`, or one object lists several names.
    pub fn names(&self, value: Value<'j>, key: &str) -> impl Iterator<Item = String> {
        let value = self.resolve(value);
        let value = value.get(key).unwrap_or(value);
        self.name(value)
            .into_iter()
            .chain(value.all("name").skip(1).filter(|name| !name.is_object()).filter_map(|name| self.name(name)))
    }

    /// What a reference refers to, or else the value itself. One step only, so cycles do no harm.
    pub fn resolve(&self, value: Value<'j>) -> Value<'j> {
        let id = match value.get("@id") {
            Some(id) if is_reference(value) => id.written(),
            None if value.written().contains(['#', '/']) => value.written(),
            _ => return value,
        };
        let described = || self.json.objects_with("@id").filter(|&(_, object)| !is_reference(object)).collect();
        // Any number of references may lead to one large thing.
        let is_affordable = |thing: &Value<'_>| !self.work.steps.is_out() && self.work.steps.take(thing.steps());
        self.by_id.get_or_init(described).get(id).copied().filter(is_affordable).unwrap_or(value)
    }
}

/// A property's text, also when it is wrapped to give its language.
pub(super) fn text(thing: Value<'_>, key: &str) -> Option<String> {
    let value = thing.get(key)?;
    plain(&value.get("@value").unwrap_or(value).unescaped())
}

/// The end of a term such as `https://schema.org/InStock` or `schema:Article`.
pub(super) fn local_name(term: &str) -> &str {
    term.trim().trim_end_matches('/').rsplit(['/', ':', '#']).next().unwrap_or(term)
}

fn types_of(thing: Value<'_>) -> impl Iterator<Item = &str> {
    thing.all("@type").map(|name| local_name(name.written()))
}

/// Whether the object has nothing but an `@id`, and perhaps a `@type`.
fn is_reference(object: Value<'_>) -> bool {
    object.members().nth(2).is_none() && (object.members().nth(1).is_none() || object.get("@type").is_some())
}

fn class_of(thing: Value<'_>) -> Class {
    let class = |name: &str| match &*name.to_ascii_lowercase() {
        "product" | "productgroup" | "productmodel" | "individualproduct" | "vehicle" | "car" => Class::Product,
        "website" => Class::Site,
        "jobposting" => Class::Other,
        "recipe" | "report" | "question" | "review" | "howto" | "creativework" | "podcastepisode" => Class::Work,
        name if name.ends_with("article") || name.ends_with("posting") => Class::Work,
        name if name.ends_with("page") => Class::Page,
        name if name.ends_with("organization") || name == "corporation" => Class::Organization,
        _ => Class::Other,
    };
    types_of(thing).map(class).find(|&class| class != Class::Other).unwrap_or(Class::Other)
}
