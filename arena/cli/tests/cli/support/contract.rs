//! A client that holds every answer to the server's own OpenAPI document.

use std::collections::BTreeSet;
use std::sync::Mutex;

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

use crate::support::{Server, agent};

pub struct Api {
    address: String,
    pub document: Value,
    /// The ids of the operations that have answered with a success.
    succeeded: Mutex<BTreeSet<String>>,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null unless it is JSON.
    pub json: Value,
}

/// A request on its way.
pub struct Asking<'a> {
    api: &'a Api,
    request: ureq::http::request::Builder,
    body: Vec<u8>,
}

impl Api {
    pub fn of(server: &Server) -> Api {
        let document = server.get("/api/v1/openapi.json");
        Api { address: server.address.clone(), document, succeeded: Mutex::default() }
    }

    /// `line` is a method and a path, such as `GET bots`. An empty token is a visitor's.
    pub fn ask(&self, token: &str, line: &str) -> Asking<'_> {
        let (method, path) = line.split_once(' ').unwrap();
        let root = if path.starts_with('/') { "" } else { "/api/v1/" };
        let request = Request::builder().method(method).uri(format!("http://{}{root}{path}", self.address));
        let asking = Asking { api: self, request, body: Vec::new() };
        if token.is_empty() { asking } else { asking.header("Authorization", &format!("Bearer {token}")) }
    }

    #[track_caller]
    pub fn get(&self, token: &str, path: &str) -> Value {
        self.ask(token, &format!("GET {path}")).gives(200).json
    }

    /// The method, the path and the description of each.
    pub fn operations(&self) -> impl Iterator<Item = (&String, &String, &Value)> {
        entries(&self.document["paths"])
            .flat_map(|(path, item)| entries(item).map(move |(method, operation)| (method, path, operation)))
    }

    pub fn untried(&self) -> Vec<&str> {
        let ids = self.operations().filter_map(|(.., operation)| operation["operationId"].as_str());
        ids.filter(|id| !self.succeeded.lock().unwrap().contains(*id)).collect()
    }

    fn check(&self, method: &str, path: &str, answer: &Answer) -> Result<(), String> {
        let is_at = |pattern: &str| {
            let mut parts = pattern.split('/').zip(path.split('/'));
            pattern.split('/').count() == path.split('/').count()
                && parts.all(|(wanted, part)| wanted == part || wanted.starts_with('{'))
        };
        let found =
            self.operations().find(|(own, pattern, _)| own.eq_ignore_ascii_case(method) && is_at(pattern));
        let Some((.., operation)) = found else {
            return self.fits(&self.document["components"]["schemas"]["Failure"], &answer.json);
        };
        let documented =
            operation["responses"].get(answer.status.to_string()).ok_or("the status is not documented")?;
        if answer.status < 300 {
            self.succeeded.lock().unwrap().insert(operation["operationId"].as_str().unwrap().into());
        }
        let Some(media_type) = answer.headers.get("content-type") else {
            return documented.get("content").map_or(Ok(()), |_| Err("the body is missing".into()));
        };
        let media_type = media_type.to_str().unwrap().split(';').next().unwrap();
        let content = documented["content"].get(media_type).ok_or("the media type is not documented")?;
        if media_type == "application/json" { self.fits(&content["schema"], &answer.json) } else { Ok(()) }
    }

    /// Stricter than JSON Schema: a field that is not documented is a fault.
    pub fn fits(&self, schema: &Value, value: &Value) -> Result<(), String> {
        let known = self.fields_that_fit(schema, value)?;
        let unknown = known.and_then(|known| entries(value).find(|(name, _)| !known.contains(name)));
        unknown.map_or(Ok(()), |(name, _)| Err(format!("{name} is not documented")))
    }

    /// The fields that the schema names, unless it takes any.
    fn fields_that_fit<'a>(
        &'a self,
        schema: &'a Value,
        value: &Value,
    ) -> Result<Option<Vec<&'a String>>, String> {
        if let Some(pointer) = schema["$ref"].as_str() {
            let named = self.document.pointer(&pointer[1..]).ok_or(format!("{pointer} is not there"))?;
            return self.fields_that_fit(named, value);
        }
        if let Some(parts) = schema["allOf"].as_array() {
            let each =
                parts.iter().map(|part| self.fields_that_fit(part, value)).collect::<Result<Vec<_>, _>>()?;
            return Ok(Some(each.into_iter().flatten().flatten().collect()));
        }
        if let Some(choices) = schema["oneOf"].as_array() {
            let tried: Vec<_> = choices.iter().map(|choice| self.fields_that_fit(choice, value)).collect();
            let fitting: Vec<_> = tried.iter().flatten().collect();
            return if let [only] = fitting[..] {
                Ok(only.clone())
            } else {
                Err(format!("not one of {tried:?}"))
            };
        }
        let has_type = |name: &Value| match name.as_str().unwrap_or_default() {
            "integer" => value.is_i64() || value.is_u64(),
            "number" => value.is_number(),
            "string" => value.is_string(),
            "boolean" => value.is_boolean(),
            "array" => value.is_array(),
            "object" => value.is_object(),
            "null" => value.is_null(),
            _ => false,
        };
        let is_listed = schema["enum"].as_array().is_none_or(|values| values.contains(value));
        if !(is_listed && items(&schema["type"]).chain([&schema["type"]]).any(has_type)) {
            return Err(format!("{value} is no {schema}"));
        }
        items(value).try_for_each(|item| self.fits(&schema["items"], item))?;
        if let Some(name) =
            items(&schema["required"]).find(|name| value.get(name.as_str().unwrap()).is_none())
        {
            return Err(format!("{name} is missing"));
        }
        for (name, field) in entries(&schema["properties"]) {
            let checked = value.get(name).map_or(Ok(()), |value| self.fits(field, value));
            checked.map_err(|fault| format!("{name}: {fault}"))?;
        }
        Ok(schema["properties"].as_object().map(|fields| fields.keys().collect()))
    }
}

impl Asking<'_> {
    pub fn header(self, name: &str, value: &str) -> Self {
        Asking { request: self.request.header(name, value), ..self }
    }

    pub fn body(self, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Asking { body: body.into(), ..self.header("Content-Type", media_type) }
    }

    pub fn json(self, document: Value) -> Self {
        self.body("application/json", document.to_string())
    }

    pub fn form(self, fields: &[(&str, &[u8])]) -> Self {
        let part = |(name, bytes): &(&str, &[u8])| {
            [
                format!("--cut-here\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n").as_bytes(),
                bytes,
                b"\r\n",
            ]
            .concat()
        };
        let body: Vec<_> = fields.iter().flat_map(part).chain(*b"--cut-here--\r\n").collect();
        self.body("multipart/form-data; boundary=cut-here", body)
    }

    /// For what is not the API's, or has no end yet.
    pub fn unchecked(self) -> ureq::http::Response<ureq::Body> {
        let (agent, request) = (agent(), self.request);
        if self.body.is_empty() {
            agent.run(request.body(()).unwrap())
        } else {
            agent.run(request.body(self.body).unwrap())
        }
        .unwrap()
    }

    #[track_caller]
    pub fn send(self) -> Answer {
        let (api, method) = (self.api, self.request.method_ref().unwrap().to_string());
        let path = self.request.uri_ref().unwrap().path().to_owned();
        let (head, mut body) = self.unchecked().into_parts();
        let text = String::from_utf8_lossy(&body.read_to_vec().unwrap()).into_owned();
        let json = serde_json::from_str(&text).unwrap_or_default();
        let answer = Answer { status: head.status.as_u16(), headers: head.headers, text, json };
        if let Err(fault) = api.check(&method, &path, &answer) {
            panic!("{method} {path}: {fault}, in {} {:.2000}", answer.status, answer.text);
        }
        answer
    }

    #[track_caller]
    pub fn gives(self, status: u16) -> Answer {
        let answer = self.send();
        assert_eq!(answer.status, status, "{:.2000}", answer.text);
        answer
    }

    /// Returns the message.
    #[track_caller]
    pub fn fails(self, status: u16, reason: &str) -> String {
        let error = self.gives(status).json["error"].take();
        assert_eq!(error["reason"].as_str().unwrap_or_default(), reason, "{error}");
        error["message"].as_str().unwrap().into()
    }
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}
