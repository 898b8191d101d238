//! Templates, styles and scripts, which are inside the binary.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use actix_web::http::header;
use actix_web::{HttpRequest, HttpResponse, web};
use include_dir::{Dir, include_dir};
use serde::Serialize;
use tera::{Context, Kwargs, State, Tera};

use crate::Site;
use crate::error::{Result, WebError};
use crate::language::Language;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

/// HTML that replaces the elements with these `data-part` names.
pub type Parts = BTreeMap<&'static str, Arc<str>>;

pub struct Assets {
    /// The same templates for each language, with its messages behind the filter `t`.
    teras: Vec<Tera>,
    /// Each static file's ETag and bytes.
    files: HashMap<String, (String, &'static [u8])>,
}

impl Assets {
    pub fn load() -> std::result::Result<Assets, tera::Error> {
        let teras = Language::ALL.into_iter().map(templates_in).collect::<std::result::Result<_, _>>()?;
        let tagged = |bytes| (format!("W/\"{:.16}\"", arena_sandbox::sha256(bytes)), bytes);
        let files =
            STATIC.files().map(|file| (file.path().to_string_lossy().into_owned(), tagged(file.contents())));
        Ok(Assets { teras, files: files.collect() })
    }

    pub fn render(&self, language: Language, template: &str, values: &impl Serialize) -> Result<String> {
        Context::from_serialize(values)
            .and_then(|context| self.teras[language as usize].render(template, &context))
            .map_err(WebError::internal)
    }

    pub fn file(&self, request: &HttpRequest, name: &str) -> Result {
        let (tag, bytes) = self.files.get(name).ok_or_else(WebError::no_such_address)?;
        let kind = match name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        };
        let is_cached = request.headers().get(header::IF_NONE_MATCH).is_some_and(|held| held == tag);
        let mut response = if is_cached { HttpResponse::NotModified() } else { HttpResponse::Ok() };
        response
            .insert_header((header::ETAG, tag.as_str()))
            .insert_header((header::CACHE_CONTROL, "no-cache"));
        Ok(if is_cached { response.finish() } else { response.content_type(kind).body(*bytes) })
    }

    /// Each part has the template `part-NAME.html`.
    pub fn render_parts(
        &self,
        language: Language,
        names: &[&'static str],
        values: &impl Serialize,
    ) -> Result<Parts> {
        let (tera, context) =
            (&self.teras[language as usize], Context::from_serialize(values).map_err(WebError::internal)?);
        let render = |&name| Ok((name, tera.render(&format!("part-{name}.html"), &context)?.into()));
        names.iter().map(render).collect::<std::result::Result<_, tera::Error>>().map_err(WebError::internal)
    }
}

fn templates_in(language: Language) -> std::result::Result<Tera, tera::Error> {
    let mut tera = Tera::new();
    tera.register_filter("t", move |key: &str, values: Kwargs, _: &State| {
        let said = language.try_say(key, &values.deserialize()?);
        said.ok_or_else(|| {
            tera::Error::message(format!("{} has no message {key} for these values", language.tag()))
        })
    });
    // What a house bot is like. Any other bot gets no words.
    tera.register_filter("gist", move |bot: &str, _: Kwargs, _: &State| {
        let said = bot
            .strip_prefix("house/")
            .and_then(|name| language.try_say(&format!("gist-house-{name}"), &serde_json::Value::Null));
        said.unwrap_or_default()
    });
    tera.add_raw_templates(
        TEMPLATES
            .files()
            .map(|file| (file.path().to_string_lossy(), String::from_utf8_lossy(file.contents()))),
    )?;
    Ok(tera)
}

pub async fn serve(site: web::Data<Site>, request: HttpRequest, name: web::Path<String>) -> Result {
    site.assets.file(&request, &name)
}
