//! The tournament that a request is about, and what its caller may do with it.

use arena_store::{Access, Role, StoreRefusal, User};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::shared::api::ApiRequest;
use crate::shared::error::Result;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TournamentPath {
    pub id: i64,
}

impl TournamentPath {
    /// For the caller, who may be a visitor.
    pub async fn access(&self, api: &ApiRequest) -> Result<Access> {
        Ok(api.store().access(self.id, api.caller().await?.as_ref()).await?)
    }

    pub async fn require_player(&self, api: &ApiRequest) -> Result<(User, Access)> {
        let user = api.require(Role::Player).await?;
        let access = api.store().access(self.id, Some(&user)).await?;
        Ok((user, access))
    }

    pub async fn require_manager(&self, api: &ApiRequest) -> Result<(User, Access)> {
        let (user, access) = self.require_player(api).await?;
        if access.is_manager() { Ok((user, access)) } else { Err(StoreRefusal::NotTheOrganizer.into()) }
    }
}
