//! The tournament that a request is about, and what its caller may do with it.

use actix_web::HttpRequest;
use arena_store::{Access, Role, Store, StoreRefusal, User};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::shared::error::Result;
use crate::shared::http::auth;

pub async fn require_manager(store: &Store, request: &HttpRequest, id: i64) -> Result<(User, Access)> {
    let user = auth::require_caller(request, store, Role::Player).await?;
    let access = store.access(id, Some(&user)).await?;
    if access.is_manager() { Ok((user, access)) } else { Err(StoreRefusal::NotTheOrganizer.into()) }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TournamentPath {
    pub id: i64,
}

impl TournamentPath {
    /// For the caller, who may be a visitor.
    pub async fn access(&self, store: &Store, request: &HttpRequest) -> Result<Access> {
        Ok(store.access(self.id, auth::caller(request, store).await?.as_ref()).await?)
    }
}
