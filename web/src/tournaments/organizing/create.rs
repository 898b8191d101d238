//! The form for a new tournament.

use std::collections::{HashMap, HashSet};

use actix_multipart::Multipart;
use actix_web::{HttpResponse, web};
use arena_rules::Game;
use arena_store::{Role, User};
use arena_tournaments::house;
use arena_tournaments::limits::{MAX_BOTS, MAX_FILE_BYTES, MAX_SUBMISSION_BYTES};
use arena_tournaments::plan::{Plan, StartTime};
use serde_json::{Value, json};

use super::form::TournamentForm;
use super::form_errors::FormErrors;
use super::{estimate, form_to_plan};
use crate::bots::upload_checks::UploadChecker;
use crate::shared::error::{Result, WebError};
use crate::shared::http::form_data::FormData;
use crate::shared::json::merge;
use crate::shared::page::Page;

const TEMPLATE: &str = "tournaments/organizing/create.html";

pub async fn form(page: Page) -> Result {
    page.require(Role::Organizer)?;
    let mut values = values(&page, &TournamentForm::empty(), &FormErrors::new(page.language)).await?;
    values["is_fresh"] = true.into();
    page.render(TEMPLATE, values)
}

pub async fn receive(page: Page, checker: web::Data<UploadChecker>, body: Multipart) -> Result {
    let (organizer, mut form) = (page.require(Role::Organizer)?, FormData::default());
    let _permit = checker.permit(&organizer).await?;
    let too_large = format!("a file may have {} MiB; is this the right one?", MAX_FILE_BYTES >> 20);
    let received = form.read(body, MAX_SUBMISSION_BYTES, too_large).await;
    let creates = form.texts("do") == ["create"];
    let (typed, mut errors) = (TournamentForm::read(form), FormErrors::new(page.language));
    if let Err(error) = received {
        return page.render_refused(TEMPLATE, values(&page, &typed, &errors).await?, error);
    }
    let translate = move || (form_to_plan::plan(&typed, &mut errors), typed, errors);
    let (plan, typed, mut errors) = web::block(translate).await.map_err(WebError::internal)?;
    if let Some(plan) = plan {
        let answer = match checker.check_memory(&plan.conditions) {
            Err(error) => errors.add_error("memory", error).and(Ok(None)),
            Ok(()) if creates => create(&page, &organizer, &plan, &typed, &mut errors).await,
            Ok(()) => check(&page, &organizer, &plan, &typed, &mut errors).await,
        };
        if let Some(response) = answer? {
            return Ok(response);
        }
    }
    let summary =
        WebError::invalid("nothing is created yet; mend what is marked below").translated_as("form-mistakes");
    page.render_refused(TEMPLATE, values(&page, &typed, &errors).await?, summary)
}

/// `None` if it has added to the errors.
type Outcome = Result<Option<HttpResponse>>;

async fn create(
    page: &Page,
    organizer: &User,
    plan: &Plan,
    typed: &TournamentForm,
    errors: &mut FormErrors,
) -> Outcome {
    let made = page.store().create_tournament(organizer, plan, &HashMap::new(), Some(&typed.request())).await;
    let id = match made {
        Ok(submitted) => submitted.id,
        Err(error) => return errors.add_store_error(error).and(Ok(None)),
    };
    let needs_no_more = plan.hosting.start == StartTime::Now && !plan.hosting.is_private;
    Ok(Some(page.go_with_notice(
        &format!("/tournaments/{id}{}", if needs_no_more { "" } else { "/manage" }),
        "plan-created",
    )))
}

async fn check(
    page: &Page,
    organizer: &User,
    plan: &Plan,
    typed: &TournamentForm,
    errors: &mut FormErrors,
) -> Outcome {
    if let Err(error) = page.store().check_tournament(organizer, plan, &HashMap::new()).await {
        errors.add_store_error(error)?;
    }
    let expected =
        Some(typed.text("expected")).filter(|text| !text.is_empty() && plan.hosting.bots_per_owner.is_some());
    let expected = expected.map(str::parse).transpose().unwrap_or_else(|_| {
        errors.say("expected", "plan-not-a-count", Value::Null);
        None
    });
    if !errors.is_empty() {
        return Ok(None);
    }
    let quota = page.store().quota(organizer.role).await?.queued_games;
    let mut values = values(page, typed, errors).await?;
    values["estimate"] = estimate::values(plan, expected, quota, page.language);
    page.render(TEMPLATE, values).map(Some)
}

async fn values(page: &Page, typed: &TournamentForm, errors: &FormErrors) -> Result<Value> {
    let mut bots = page.store().bots(None, "", MAX_BOTS as i64).await?;
    bots.sort_by_key(|bot| bot.owner != house::OWNER);
    let ticked: HashSet<_> = typed.ticked_bots.iter().collect();
    let bots = bots.iter().map(|bot| {
        json!({"name": bot.bot(), "games": bot.games.join(" "), "is_ticked": ticked.contains(&bot.bot())})
    });
    let mut values = json!({"games": Game::ALL, "bots": bots.collect::<Vec<_>>(), "errors": errors.values()});
    merge(&mut values, typed.values());
    Ok(values)
}
