//! The scripts, styles and icon in `static/`, which are inside the binary.
//!
//! Pages link to them under `/static/v-HASH/`, which a browser may keep for ever. Scripts import each other by relative
//! paths, and so inherit that prefix.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use actix_web::http::header;
use actix_web::web::{Path, ServiceConfig, resource};
use actix_web::{HttpRequest, HttpResponse};
use arena_tournaments::sha256;
use include_dir::{Dir, include_dir};

use super::embedded;
use super::error::{Result, WebError};

const STYLESHEET: &str = "main.css";

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");
static FILES: LazyLock<BTreeMap<&str, &str>> =
    LazyLock::new(|| embedded::texts(&FOLDER).into_iter().collect());
static VERSION: LazyLock<String> = LazyLock::new(|| {
    let all: String = FILES.iter().flat_map(|(path, text)| [*path, *text]).collect();
    format!("v-{:.16}", sha256(all.as_bytes()))
});
/// With the text of each file that it imports, so that a page needs one request.
static BUNDLED_STYLESHEET: LazyLock<String> = LazyLock::new(|| {
    let imported = |line: &str| Some(FILES[line.strip_prefix("@import \"")?.split('"').next()?]);
    FILES[STYLESHEET].lines().filter_map(imported).collect()
});

pub fn routes(site: &mut ServiceConfig) {
    site.service(resource("/static/{path:.*}").get(serve));
}

pub fn with_versioned_links(template: &str) -> String {
    template.replace("\"/static/", &format!("\"/static/{}/", *VERSION))
}

pub fn contents(path: &str) -> Option<&'static str> {
    if path == STYLESHEET { Some(&BUNDLED_STYLESHEET) } else { FILES.get(path).copied() }
}

/// During an upgrade, a page may ask for another server's version. It gets ours, which it must not keep.
async fn serve(request: HttpRequest, path: Path<String>) -> Result {
    let (version, path) =
        path.split_once('/').filter(|(first, _)| first.starts_with("v-")).unwrap_or(("", &path));
    let text = contents(path).ok_or_else(WebError::no_such_address)?;
    let caching = if version == *VERSION { "public, max-age=31536000, immutable" } else { "no-cache" };
    let tag = format!("W/\"{}\"", *VERSION);
    let is_cached = request.headers().get(header::IF_NONE_MATCH).is_some_and(|held| *held == tag);
    let mut response = if is_cached { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response.insert_header((header::ETAG, tag)).insert_header((header::CACHE_CONTROL, caching));
    let media_type = format!("{}; charset=utf-8", mime_guess::from_path(path).first_or_text_plain());
    Ok(if is_cached { response.finish() } else { response.content_type(media_type).body(text) })
}

#[test]
fn only_this_versions_files_may_be_kept_and_the_stylesheet_is_whole() {
    use actix_web::test::{TestRequest, call_service, init_service};

    assert!(!BUNDLED_STYLESHEET.is_empty() && !BUNDLED_STYLESHEET.contains("@import"));
    actix_web::rt::System::new().block_on(async {
        let site = init_service(actix_web::App::new().configure(routes)).await;
        let get = async |path: &str, held: &str| {
            let request = TestRequest::with_uri(&format!("/static/{path}"));
            call_service(&site, request.insert_header((header::IF_NONE_MATCH, held)).to_request()).await
        };
        for (folder, is_kept) in
            [(format!("{}/", *VERSION), true), ("v-0/".into(), false), ("".into(), false)]
        {
            let path = format!("{folder}play/lobby.js");
            let response = get(&path, "").await;
            let text = |name| response.headers().get(name).unwrap().to_str().unwrap();
            assert_eq!(text(header::CONTENT_TYPE), "text/javascript; charset=utf-8");
            assert_eq!(text(header::CACHE_CONTROL).contains("immutable"), is_kept);
            assert_eq!(get(&path, text(header::ETAG)).await.status(), 304);
        }
        for path in ["", "play", "v-0/", "play/../main.js"] {
            assert_eq!(get(path, "").await.status(), 404, "{path}");
        }
    });
}
