//! Guests. Only a press of a button makes one, so that looking around leaves nothing behind.

use actix_web::web;
use arena_store::User;
use serde_json::json;

use crate::shared::error::Result;
use crate::shared::forms::NextQuery;
use crate::shared::language::Language;
use crate::shared::page::Page;

pub async fn join(mut page: Page, onward: web::Query<NextQuery>) -> Result {
    user_or_new_guest(&mut page).await?;
    Ok(page.go_to(onward.path_or("/play")))
}

pub async fn user_or_new_guest(page: &mut Page) -> Result<User> {
    if let Some(user) = &page.user {
        return Ok(user.clone());
    }
    page.refuse_banned()?;
    page.site.limits.guests.count(page.address(), None)?;
    let guest = page.store().create_guest(|random| name(page.language, random)).await?;
    page.store().log_event("guest", json!({"name": guest})).await;
    page.start_session(&guest).await?;
    Ok(page.user.insert(guest).clone())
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
