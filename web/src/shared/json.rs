use serde_json::Value;

/// Adds the fields of one JSON object to another.
pub fn merge(values: &mut Value, more: Value) {
    if let (Value::Object(values), Value::Object(more)) = (values, more) {
        values.extend(more);
    }
}
