//! The data that Nuxt writes in `__NUXT_DATA__`, as ordinary JSON.
//!
//! It is one array of all the values, with the root first. An object or an array in it has the indices of its members.

use serde_json::Value;

use super::MAX_DEPTH;

/// A text this short may be a title, which many places refer to. All else stands at its first place alone, and so does
/// that once the copies are as large as the data.
const MAX_SHARED_BYTES: usize = 200;

pub(super) fn as_json(data: &str) -> Option<String> {
    let Ok(Value::Array(mut values)) = serde_json::from_str(data) else { return None };
    Some(resolved(&mut values, 0, 0, &mut data.len()).to_string())
}

fn resolved(values: &mut [Value], index: usize, depth: usize, room: &mut usize) -> Value {
    let mut value = match values.get_mut(index).filter(|_| depth < MAX_DEPTH) {
        Some(Value::String(text)) if text.len() <= MAX_SHARED_BYTES.min(*room) => {
            *room -= text.len();
            text.as_str().into()
        }
        found => found.map(Value::take).unwrap_or_default(),
    };
    let mut resolve = |member: &mut Value| {
        if let Some(index) = member.as_u64().and_then(|index| index.try_into().ok()) {
            *member = resolved(values, index, depth + 1, room);
        }
    };
    match &mut value {
        Value::Array(members) => members.iter_mut().for_each(resolve),
        Value::Object(members) => members.values_mut().for_each(&mut resolve),
        _ => {}
    }
    value
}
