//! A private tournament's invite links, for its organizer.

use actix_web::HttpRequest;
use arena_store::{RosterLine, Tournament};
use serde::Serialize;
use utoipa::ToSchema;

use crate::shared::http::proxy;
use crate::shared::share_link;
use crate::shared::site::Site;

#[derive(Serialize, ToSchema)]
pub struct LinkedLine {
    #[serde(flatten)]
    pub line: RosterLine,
    /// The row's own link, until somebody has the row.
    pub link: Option<String>,
}

pub struct InviteLinks {
    page: String,
}

impl InviteLinks {
    pub fn new(site: &Site, request: &HttpRequest, tournament: &Tournament) -> InviteLinks {
        let origin = share_link::origin_for_others(&proxy::origin(request), site.lan_address);
        InviteLinks { page: format!("{origin}/tournaments/{}", tournament.series.unwrap_or(tournament.id)) }
    }

    pub fn with(&self, code: &str) -> String {
        format!("{}/join?code={code}", self.page)
    }

    pub fn for_roster(&self, roster: Vec<RosterLine>) -> Vec<LinkedLine> {
        let link = |line: &RosterLine| line.invite_code.as_deref().map(|code| self.with(code));
        roster.into_iter().map(|line| LinkedLine { link: link(&line), line }).collect()
    }
}
