use actix_web::HttpResponse;
use actix_web::body::MessageBody;
use actix_web::http::header::{
    self, Charset, ContentDisposition, DispositionParam, DispositionType, ExtendedValue,
};
use arena_store::Version;

/// A file to save, under a name in any script.
pub fn attachment(name: &str, content_type: &'static str, body: impl MessageBody + 'static) -> HttpResponse {
    let plain = DispositionParam::Filename(name.replace(|c: char| !c.is_ascii(), "_"));
    let whole =
        ExtendedValue { charset: Charset::Ext("UTF-8".into()), language_tag: None, value: name.into() };
    let parameters = vec![plain, DispositionParam::FilenameExt(whole)];
    HttpResponse::Ok()
        .content_type(content_type)
        .insert_header(ContentDisposition { disposition: DispositionType::Attachment, parameters })
        .insert_header((header::CACHE_CONTROL, "no-store"))
        .body(body)
}

pub fn module((version, bytes): (Version, Vec<u8>)) -> HttpResponse {
    attachment(&format!("{}-{}.wasm", version.name, version.number), "application/wasm", bytes)
}
