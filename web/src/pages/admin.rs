use actix_web::web;
use arena_store::Role;
use serde::Deserialize;
use serde_json::json;

use super::{After, PAGE, last_before_more};
use crate::error::{Result, WebError};
use crate::page::{Page, redirect};

#[derive(Deserialize)]
pub struct RoleChange {
    name: String,
    role: String,
}

pub async fn users(page: Page, query: web::Query<After>) -> Result {
    page.require(Role::Admin)?;
    let mut users = page.store().users(&query.after, PAGE + 1).await?;
    let next = last_before_more(&mut users).map(|last| format!("?after={}", last.name));
    page.render("users.html", json!({"users": users, "roles": Role::ALL, "next": next}))
}

pub async fn set_role(page: Page, form: web::Form<RoleChange>) -> Result {
    if page.require(Role::Admin)?.name.eq_ignore_ascii_case(form.name.trim()) {
        return Err(WebError::invalid(
            "you cannot change your own role, so that an admin is always left; ask another admin",
        ));
    }
    page.store().set_role(&form.name, form.role.parse()?).await?;
    Ok(redirect(&format!("/admin/users?{}", page.request.query_string())))
}
