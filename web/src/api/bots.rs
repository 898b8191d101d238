use actix_multipart::Multipart;
use actix_web::{HttpRequest, HttpResponse, web};
use arena_store::{Role, Version};
use serde_json::{Value, json};

use super::PAGE;
use crate::error::Result;
use crate::form_data::FormData;
use crate::pages::After;
use crate::{Site, auth, upload};

pub async fn list(site: web::Data<Site>, query: web::Query<After>) -> Result {
    let bots: Vec<_> = site.store.bots(None, &query.after, PAGE).await?.iter().map(describe).collect();
    Ok(HttpResponse::Ok().json(json!({"bots": bots})))
}

pub async fn show(site: web::Data<Site>, path: web::Path<(String, String)>) -> Result {
    let versions: Vec<_> = site.store.versions(&path.0, &path.1).await?.iter().map(describe).collect();
    Ok(HttpResponse::Ok().json(json!({"versions": versions})))
}

pub async fn push(site: web::Data<Site>, request: HttpRequest, body: Multipart) -> Result {
    let owner = auth::require_token(&request, &site.store, Role::Player).await?;
    let pushed = upload::receive(&site, &owner, body, &mut FormData::default()).await?;
    let mut described = describe(&pushed.version);
    described["new"] = pushed.is_new.into();
    Ok(if pushed.is_new { HttpResponse::Created() } else { HttpResponse::Ok() }.json(described))
}

pub fn describe(version: &Version) -> Value {
    let mut described = json!(version);
    described["bot"] = version.bot().into();
    described["path"] = format!("/bots/{}", version.bot()).into();
    described
}
