//! A browser in which a user has signed in before has its own tries at their password. So someone who guesses from the
//! same address, as in a school or behind a proxy, cannot keep them out.

use arena_store::User;

use crate::shared::error::Result;
use crate::shared::http::cookies;
use crate::shared::page::Page;

const COOKIE: &str = "arena_known";
const DAYS: i64 = 365;
/// A classroom's computer has several.
const MOST_USERS: usize = 20;

/// Latest first.
fn receipts(page: &Page) -> Vec<String> {
    let Some(cookie) = page.request.cookie(COOKIE) else { return Vec::new() };
    let is_sound = |receipt: &&str| receipt.bytes().all(|byte| byte.is_ascii_hexdigit());
    cookie.value().split('.').filter(is_sound).map(String::from).collect()
}

/// Comes before all work on a password, which is both worth guessing and slow to hash.
pub async fn count_try(page: &Page, name: &str) -> Result<()> {
    let (held, limits) = (receipts(page), &page.site.limits);
    let is_known =
        !held.is_empty() && page.store().password_receipt(name).await?.is_some_and(|own| held.contains(&own));
    let limit = if is_known { &limits.known_passwords } else { &limits.passwords };
    limit.count(page.address(), Some(name))
}

pub async fn remember(page: &Page, user: &User) -> Result<()> {
    let Some(own) = page.store().password_receipt(&user.name).await? else { return Ok(()) };
    let mut held = receipts(page);
    held.retain(|receipt| *receipt != own);
    held.insert(0, own);
    held.truncate(MOST_USERS);
    page.set_cookie(cookies::private(&page.request, COOKIE, &held.join("."), DAYS));
    Ok(())
}
