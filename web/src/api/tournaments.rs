use std::collections::HashMap;

use actix_multipart::Multipart;
use actix_web::{HttpRequest, HttpResponse, web};
use arena_store::{Role, Scoreboard, Tournament, TournamentFilter};
use arena_tournaments::plan::{Draft, MAX_SUBMISSION_BYTES};
use serde_json::{Value, json};

use super::{PAGE, bots};
use crate::error::{Result, WebError};
use crate::form_data::FormData;
use crate::pages::Before;
use crate::{Site, auth};

pub async fn list(site: web::Data<Site>, query: web::Query<Before>) -> Result {
    let found =
        site.store.tournaments(TournamentFilter { before: query.before, ..Default::default() }, PAGE).await?;
    Ok(HttpResponse::Ok().json(json!({"tournaments": found.iter().map(describe).collect::<Vec<_>>()})))
}

pub async fn show(site: web::Data<Site>, id: web::Path<i64>) -> Result {
    Ok(HttpResponse::Ok()
        .json(with_standings(&site.store.scoreboard(site.store.access(*id, None).await?).await?)))
}

/// The field `tournament` is the file. Each file that it names comes in a field called by that path.
pub async fn submit(site: web::Data<Site>, request: HttpRequest, body: Multipart) -> Result {
    let organizer = auth::require_token(&request, &site.store, Role::Organizer).await?;
    let too_large = format!(
        "a tournament and its files may have {} MiB; push the bots first",
        MAX_SUBMISSION_BYTES >> 20
    );
    let (turn, mut form) = (site.intake.turn(&organizer).await?, FormData::default());
    form.read(body, MAX_SUBMISSION_BYTES, too_large).await?;
    let plan_it = move || {
        let draft = Draft::from_file(&form.take("tournament")?).map_err(WebError::invalid)?;
        let plan =
            draft.plan(|path| form.take(path).map_err(|error| error.message)).map_err(WebError::invalid)?;
        Ok::<_, WebError>((plan, form))
    };
    let (plan, mut form) = web::block(plan_it).await.map_err(WebError::internal)??;
    let mut modules = HashMap::new();
    site.intake.check_memory(&plan.conditions)?;
    for path in plan.bots.iter().filter_map(|entry| entry.bot.path()) {
        if !modules.contains_key(path) {
            let module = site.intake.compile(&turn, form.take(path)?).await;
            let in_this_file = |error: WebError| WebError::new(error.status, format!("{path}: {error}"));
            modules.insert(path.to_owned(), module.map_err(in_this_file)?);
        }
    }
    let id = site.store.create_tournament(&organizer, &plan, &modules, None).await?.id;
    let access = site.store.access(id, Some(&organizer)).await?;
    Ok(HttpResponse::Created().json(with_standings(&site.store.scoreboard(access).await?)))
}

fn describe(tournament: &Tournament) -> Value {
    let mut described = json!(tournament);
    described["path"] = format!("/tournaments/{}", tournament.id).into();
    described
}

fn with_standings(table: &Scoreboard) -> Value {
    let mut described = describe(&table.tournament);
    let entrants = table
        .entrants
        .iter()
        .map(|entrant| json!({"name": entrant.name, "bot": bots::describe(&entrant.bot)}));
    described["entrants"] = entrants.collect();
    described["standings"] = json!(table.standings.standings);
    described["results_by_color"] = json!(table.standings.results_by_color);
    described["cross_table"] = json!(table.cross_table());
    described["repeats"] = table.standings.repeats.into();
    described["faults"] = json!(table.faults);
    described["warnings"] = json!(table.standings.warnings);
    described
}
