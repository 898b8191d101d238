use actix_multipart::Multipart;
use actix_web::{HttpRequest, HttpResponse, web};
use arena_store::{BotChange, Role, Version};
use serde_json::{Value, json};

use super::PAGE;
use crate::error::Result;
use crate::form_data::FormData;
use crate::intake::Received;
use crate::page::merge;
use crate::pages::After;
use crate::pages::bots::OneVersion;
use crate::{Site, auth, download};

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
    let Received { pushed, placements, warnings } =
        site.intake.receive(&site.store, &owner, body, &mut FormData::default()).await?;
    let mut described = describe(&pushed.version);
    merge(&mut described, json!({"new": pushed.is_new, "placements": placements, "warnings": warnings}));
    Ok(if pushed.is_new { HttpResponse::Created() } else { HttpResponse::Ok() }.json(described))
}

pub async fn change(
    site: web::Data<Site>,
    request: HttpRequest,
    path: web::Path<(String, String)>,
    change: web::Json<BotChange>,
) -> Result {
    let user = auth::require_token(&request, &site.store, Role::Player).await?;
    let latest = site.store.versions(&path.0, &path.1).await?.remove(0);
    Ok(HttpResponse::Ok().json(describe(&site.store.change_bot(&user, &latest, &change).await?)))
}

pub async fn module(site: web::Data<Site>, request: HttpRequest, path: web::Path<OneVersion>) -> Result {
    let user = auth::token_user(&request, &site.store).await?;
    Ok(download::module(site.store.download(&path.owner, &path.name, path.version, user.as_ref()).await?))
}

pub fn describe(version: &Version) -> Value {
    let mut described = json!(version);
    described["bot"] = version.bot().into();
    described["path"] = format!("/bots/{}", version.bot()).into();
    described
}
