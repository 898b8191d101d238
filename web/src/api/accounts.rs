use actix_web::{HttpRequest, HttpResponse, web};
use arena_store::Role;
use serde::Deserialize;
use serde_json::json;

use crate::error::Result;
use crate::{Site, auth};

pub async fn me(site: web::Data<Site>, request: HttpRequest) -> Result {
    let user = auth::require_token(&request, &site.store, Role::Player).await?;
    let mut described = json!(user);
    described["quota"] = json!(site.store.quota(user.role).await?);
    described["quota_used"] = json!(site.store.quota_used(&user).await?);
    Ok(HttpResponse::Ok().json(described))
}

#[derive(Deserialize)]
pub struct TokenRequest {
    name: String,
    password: String,
    #[serde(default)]
    label: String,
}

pub async fn create_token(
    site: web::Data<Site>,
    request: HttpRequest,
    asked: web::Json<TokenRequest>,
) -> Result {
    let address = request.peer_addr().map(|peer| peer.ip());
    site.limits.passwords.count(address, Some(&asked.name))?;
    let user =
        auth::require_role(site.store.check_password(&asked.name, &asked.password).await?, Role::Player)?;
    site.limits.passwords.forgive(address, &user.name);
    let token = site.store.create_token(&user, &asked.label).await?;
    Ok(HttpResponse::Created().json(json!({"name": user.name, "role": user.role, "token": token})))
}
