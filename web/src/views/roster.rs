//! A private tournament's invite links, for its organizer.

use actix_web::HttpRequest;
use arena_store::{RosterLine, Tournament};
use serde::Serialize;
use utoipa::ToSchema;

use super::invitation;
use crate::{Site, proxy};

#[derive(Serialize, ToSchema)]
pub struct LinkedLine {
    #[serde(flatten)]
    pub line: RosterLine,
    /// The row's own link, until somebody has the row.
    pub link: Option<String>,
}

pub struct Links {
    page: String,
}

impl Links {
    pub fn new(site: &Site, request: &HttpRequest, tournament: &Tournament) -> Links {
        let origin = invitation::origin_for_others(&proxy::origin(request), site.lan_address);
        Links { page: format!("{origin}/tournaments/{}", tournament.series.unwrap_or(tournament.id)) }
    }

    pub fn with(&self, code: &str) -> String {
        format!("{}/join?code={code}", self.page)
    }

    pub fn for_roster(&self, roster: Vec<RosterLine>) -> Vec<LinkedLine> {
        let link = |line: &RosterLine| line.invite_code.as_deref().map(|code| self.with(code));
        roster.into_iter().map(|line| LinkedLine { link: link(&line), line }).collect()
    }
}
