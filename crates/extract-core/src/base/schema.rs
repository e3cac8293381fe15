//! Describes options and results at run time, so that the command line and the bindings need no list of their own.

use serde_json::Value;

/// The type of an option or of a result's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// True or false.
    Flag,
    /// A whole number, zero or more.
    Count,
    /// A number from 0 to 1. No option is one.
    Share,
    /// Any text.
    Text,
    /// Any JSON value, whose keys are the page's own. No option is one.
    Json,
    /// One of these words, under the name of its Rust enum.
    Choice(&'static str, &'static [&'static str]),
    /// A list. An option also takes a single item.
    List(&'static Type),
    /// Texts by name. No option is one.
    Map,
    /// May be null.
    Optional(&'static Type),
    /// A nested result, under the name of its Rust struct.
    Record(&'static str, &'static [Field]),
}

/// An option, or a field of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// In `snake_case`.
    pub name: &'static str,
    /// What it holds.
    pub kind: Type,
    /// Its documentation, with a space at the start of each line.
    pub help: &'static str,
    /// Whether it may be left out: every option, and the fields that a result has gained since its first release.
    pub has_default: bool,
}

/// Nothing reads it in WebAssembly, where it would only add to the download.
pub(crate) const fn help(text: &'static str) -> &'static str {
    if cfg!(target_family = "wasm") { "" } else { text }
}

/// A Rust type that options or results use.
pub trait Described {
    /// How other languages see it.
    const TYPE: Type;
}

/// A Rust type that an option can be set to from another language.
pub(crate) trait FromValue: Sized {
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! scalar {
    ($rust:ty, $kind:ident, $read:expr) => {
        impl Described for $rust {
            const TYPE: Type = Type::$kind;
        }

        impl FromValue for $rust {
            fn from_value(value: &Value) -> Option<Self> {
                $read(value)
            }
        }
    };
}

scalar!(bool, Flag, Value::as_bool);
scalar!(usize, Count, count);
scalar!(f64, Share, Value::as_f64);
scalar!(String, Text, |value: &Value| value.as_str().map(str::to_owned));

/// To JSON Schema `4000.0` is an integer too. A count too large for the target is as good as the largest that fits.
fn count(value: &Value) -> Option<usize> {
    value.as_f64().filter(|count| *count >= 0.0 && count.fract() == 0.0).map(|count| count as usize)
}

impl Described for Value {
    const TYPE: Type = Type::Json;
}

impl<T: Described> Described for Option<T> {
    const TYPE: Type = Type::Optional(&T::TYPE);
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Option<Self> {
        T::from_value(value).map(Some)
    }
}

impl<T: Described> Described for Vec<T> {
    const TYPE: Type = Type::List(&T::TYPE);
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Option<Self> {
        value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(T::from_value).collect()
    }
}

impl Described for std::collections::BTreeMap<String, String> {
    const TYPE: Type = Type::Map;
}

impl Type {
    /// Completes "must be …".
    pub(crate) fn expectation(self) -> String {
        match self {
            Self::Flag => "true or false".to_owned(),
            Self::Count => "a whole number, zero or more".to_owned(),
            Self::Share => "a number from 0 to 1".to_owned(),
            Self::Text | Self::Json => "text".to_owned(),
            Self::Choice(_, words) => format!("one of {}", words.join(", ")),
            Self::List(item) => format!("{}, or a list of such", item.expectation()),
            Self::Map => "texts by name".to_owned(),
            Self::Optional(inner) => inner.expectation(),
            Self::Record(name, _) => format!("a {name}"),
        }
    }
}

/// Defines a public enum of words.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// The word that stands for this value in JSON, on the command line and in other languages.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }

        impl $crate::base::schema::Described for $name {
            const TYPE: $crate::base::schema::Type = $crate::base::schema::Type::Choice(stringify!($name), &[$($word),*]);
        }

        impl $crate::base::schema::FromValue for $name {
            fn from_value(value: &serde_json::Value) -> Option<Self> {
                match value.as_str()? {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

/// Defines a public result struct. A field that is added after a release comes last, and names the function that gives
/// its value where it is left out: in stored JSON, or in a call of the Python class. That value must be null, empty,
/// zero or false, or 1 for a share.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident { $($(#[doc = $help:literal])* $field:ident: $kind:ty $(= $absent:literal)?,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $help])* $(#[serde(default = $absent)])? pub $field: $kind,)*
        }

        impl $crate::base::schema::Described for $name {
            const TYPE: $crate::base::schema::Type = $crate::base::schema::Type::Record(stringify!($name), &[$(
                $crate::base::schema::Field {
                    name: stringify!($field),
                    kind: <$kind as $crate::base::schema::Described>::TYPE,
                    help: $crate::base::schema::help(concat!($($help),*)),
                    has_default: !concat!($($absent)?).is_empty(),
                },
            )*]);
        }
    };
}

pub(crate) use {choice, record};
