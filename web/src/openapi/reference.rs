//! The page that shows the OpenAPI document to people.

use serde::Serialize;
use serde_json::{Value, json};

use super::document::DOCUMENT;
use crate::shared::error::Result;
use crate::shared::page::Page;

const METHODS: [&str; 5] = ["get", "post", "put", "patch", "delete"];

/// Paragraphs, each cut at its backquotes, so that every second piece is code.
type Prose = Vec<Vec<String>>;

/// A parameter, or a field of an object.
#[derive(Serialize)]
struct Field {
    name: String,
    is_required: bool,
    kinds: Vec<ValueType>,
    about: Prose,
}

/// One of the types that a value may have.
#[derive(Serialize)]
struct ValueType {
    name: String,
    /// The schema to link to.
    schema: Option<String>,
}

pub async fn show(page: Page) -> Result {
    let document = json!(*DOCUMENT);
    let sections: Vec<_> = items(&document["tags"])
        .map(|tag| json!({"name": tag["name"], "operations": operations(&document, &tag["name"])}))
        .collect();
    let schemas = entries(&document["components"]["schemas"]).map(|(name, schema)| {
        let about = prose(&schema["description"]);
        json!({"name": name, "about": about, "kinds": kinds(schema), "fields": fields(&document, schema, "")})
    });
    let values = json!({
        "about": prose(&document["info"]["description"]),
        "sections": sections,
        "schemas": schemas.collect::<Vec<_>>(),
    });
    page.render("openapi/reference.html", values)
}

fn operations(document: &Value, tag: &Value) -> Vec<Value> {
    let all = entries(&document["paths"])
        .flat_map(|(path, item)| METHODS.map(|method| (method, path, &item[method])));
    let tagged = all.filter(|(.., operation)| items(&operation["tags"]).any(|own| own == tag));
    tagged.map(|(method, path, one)| operation(document, method, path, one)).collect()
}

fn operation(document: &Value, method: &str, path: &str, operation: &Value) -> Value {
    let parameters = items(&operation["parameters"]).filter(|one| one["in"] != "path").map(|one| Field {
        name: text(&one["name"]) + if one["in"] == "header" { ":" } else { "=" },
        is_required: one["required"] == true,
        kinds: kinds(&one["schema"]).into_iter().filter(|kind| kind.name != "null").collect(),
        about: prose(&one["description"]),
    });
    let body = entries(&operation["requestBody"]["content"]).next().map(|(media_type, content)| {
        json!({"media_type": media_type, "fields": fields(document, &content["schema"], "")})
    });
    let answers = entries(&operation["responses"]).map(|(status, answer)| {
        let bodies = entries(&answer["content"]).flat_map(|(media_type, content)| match &**media_type {
            "application/json" => kinds(&content["schema"]),
            other => vec![ValueType { name: other.into(), schema: None }],
        });
        json!({"status": status, "kinds": bodies.collect::<Vec<_>>(), "about": prose(&answer["description"])})
    });
    json!({
        "id": operation["operationId"],
        "method": method.to_uppercase(),
        "path": path,
        "summary": operation["summary"],
        "about": prose(&operation["description"]),
        "needs_token": !items(&operation["security"]).any(|way| *way == json!({})),
        "parameters": parameters.collect::<Vec<_>>(),
        "body": body,
        "answers": answers.collect::<Vec<_>>(),
    })
}

/// With those of the objects that it is made of, and of those that are written out inside it.
fn fields(document: &Value, schema: &Value, prefix: &str) -> Vec<Field> {
    let schema = named(schema).map_or(schema, |name| &document["components"]["schemas"][name]);
    let mut all: Vec<_> = items(&schema["allOf"]).flat_map(|part| fields(document, part, prefix)).collect();
    for (name, field) in entries(&schema["properties"]) {
        let is_required = items(&schema["required"]).any(|required| required == name);
        let described = items(&field["oneOf"]).chain([field]).rfind(|one| one["description"].is_string());
        let about = described.map(|one| prose(&one["description"])).unwrap_or_default();
        all.push(Field { name: format!("{prefix}{name}"), is_required, kinds: kinds(field), about });
        if named(field).is_none() {
            all.extend(fields(document, field, &format!("{prefix}{name}.")));
        }
    }
    all.sort_by(|a, b| a.name.cmp(&b.name));
    all
}

fn kinds(schema: &Value) -> Vec<ValueType> {
    let plain = |name: String| vec![ValueType { name, schema: None }];
    if let Some(name) = named(schema) {
        return vec![ValueType { name: name.into(), schema: Some(name.into()) }];
    }
    let mut all: Vec<_> = match (&schema["oneOf"], &schema["enum"]) {
        (Value::Array(choices), _) => choices.iter().flat_map(kinds).collect(),
        (_, Value::Array(values)) => values.iter().flat_map(|value| plain(value.to_string())).collect(),
        _ => {
            let types = items(&schema["type"]).chain([&schema["type"]]).filter_map(Value::as_str);
            let each = types.flat_map(|name| match (name, schema["format"].as_str()) {
                ("array", _) => {
                    let listed = |kind: ValueType| ValueType { name: format!("[{}]", kind.name), ..kind };
                    kinds(&schema["items"]).into_iter().map(listed).collect()
                }
                ("string", Some(format @ ("binary" | "date-time"))) => plain(format.into()),
                _ => plain(name.into()),
            });
            each.collect()
        }
    };
    all.sort_by_key(|kind| kind.name == "null");
    all
}

fn named(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.rsplit('/').next()
}

fn prose(markdown: &Value) -> Prose {
    let pieces = |paragraph: &str| paragraph.split('`').map(str::to_owned).collect();
    text(markdown).split("\n\n").filter(|paragraph| !paragraph.is_empty()).map(pieces).collect()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn items(list: &Value) -> std::slice::Iter<'_, Value> {
    list.as_array().map_or(&[][..], Vec::as_slice).iter()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}
