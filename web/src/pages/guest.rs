//! Guests. Only a press of a button makes one, so that looking around leaves nothing behind.

use actix_web::{HttpResponseBuilder, web};
use arena_store::User;
use serde_json::json;

use super::{Onward, sign_in};
use crate::error::Result;
use crate::language::Language;
use crate::page::{Page, redirect};

pub async fn join(page: Page, onward: web::Query<Onward>) -> Result {
    let mut response = redirect(onward.path_or("/play"));
    user_or_new_guest(&page, &mut response).await?;
    Ok(response.finish())
}

/// A visitor becomes a guest, whom the response signs in.
pub async fn user_or_new_guest(page: &Page, response: &mut HttpResponseBuilder) -> Result<User> {
    if let Some(user) = &page.user {
        return Ok(user.clone());
    }
    page.site.limits.guests.count(page.address(), None)?;
    let guest = page.store().create_guest(|random| name(page.language, random)).await?;
    page.store().log_event("guest", json!({"name": guest.name})).await;
    sign_in::begin_session(page, &guest, response).await.and(Ok(guest))
}

fn name(language: Language, mut random: u64) -> String {
    let mut draw = |count: usize| {
        let drawn = random % count as u64;
        random /= count as u64;
        drawn as usize
    };
    let words = ["guest-adjectives", "guest-animals"].map(|key| {
        let list = language.word(key);
        let words: Vec<_> = list.split_whitespace().collect();
        words[draw(words.len())].to_owned()
    });
    format!("{}{}", words.concat(), 100 + draw(900))
}
