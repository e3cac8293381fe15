//! The words that servers use where the API has no standard. The browser extension shares `dialects.json`.

use std::sync::LazyLock;

use serde::Deserialize;

pub static DIALECTS: LazyLock<Dialects> =
    LazyLock::new(|| serde_json::from_str(include_str!("dialects.json")).expect("dialects.json fits `Dialects`"));

/// All in lower case.
#[derive(Deserialize)]
pub struct Dialects {
    /// In a complaint that the request does not fit the context.
    pub overflow: Vec<String>,
    /// A complaint with one of each says that the cap on the reply is too high.
    pub cap_names: Vec<String>,
    pub too_large: Vec<String>,
    /// Beside the two numbers that tell how much room the prompt leaves.
    pub before_context_size: String,
    pub after_prompt_size: Vec<String>,
    /// The values of `finish_reason` for a whole reply.
    pub finished: Vec<String>,
    /// Those for a reply that met the cap or the end of the context.
    pub out_of_room: Vec<String>,
    /// The tags around reasoning that is left in the content.
    pub thought_tags: Vec<String>,
    /// The types of the content's parts that hold reasoning.
    pub thought_parts: Vec<String>,
}
