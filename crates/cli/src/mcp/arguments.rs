//! A tool call's arguments, checked against the names in the tool's schema.

use pagelens::Options;
use pagelens::binding::{Spelling, Task, check_options, set_option};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::failure::Failure;

pub struct Arguments(Map<String, Value>);

impl Arguments {
    /// Models often send null or an empty string for an argument that they mean to omit.
    pub fn new(mut given: Map<String, Value>, schema: &Map<String, Value>) -> Result<Self, Failure> {
        given.retain(|_, value| !value.is_null() && value != "");
        let known: Vec<_> =
            schema["properties"].as_object().into_iter().flat_map(Map::keys).map(|name| &**name).collect();
        match given.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(invalid(format!("there is no argument `{name}`; use one of {}", known.join(", ")))),
            None => Ok(Self(given)),
        }
    }

    /// Takes out an argument that is not one of the core's options.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str, expected: &str) -> Result<Option<T>, Failure> {
        let parse = |value| serde_json::from_value(value).map_err(|_| invalid(format!("`{name}` must be {expected}")));
        self.0.remove(name).map(parse).transpose()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// The remaining arguments, checked before anything is fetched.
    pub fn into_options(self, task: Task) -> Result<Options, Failure> {
        let mut options = Options::default();
        for (name, value) in &self.0 {
            set_option(&mut options, name, value, Spelling::Snake).map_err(from_core)?;
        }
        task.resolve(&options).and_then(|options| check_options(&options)).map_err(from_core)?;
        Ok(options)
    }
}

pub fn invalid(message: impl Into<String>) -> Failure {
    Failure::new("invalid_option", message)
}

/// Unlike `Failure::from`, this leaves the options' names as the tools spell them.
pub fn from_core(error: pagelens::Error) -> Failure {
    Failure::new(error.kind().code(), error.to_string())
}
