//! Lenient reading of the values in other programs' JSON.

use serde_json::Value;

/// The largest JSON value, and the most that a link unpacks to. `serde_json` limits nesting to 128.
pub const MAX_JSON_BYTES: usize = 2 << 20;

/// The items of a list. Anything else has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A number, which may be in quotes.
pub fn integer(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then_some(number as i64)
}

pub fn text(value: &Value) -> Option<String> {
    Some(value.as_str()?.trim().to_owned()).filter(|text| !text.is_empty())
}
