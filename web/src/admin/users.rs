use actix_web::web;
use arena_store::Role;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::shared::error::{Result, WebError};
use crate::shared::forms::PersonFields;
use crate::shared::page::Page;
use crate::shared::paging::{After, PAGE, last_before_more};

/// With a role, gives it; without one, makes a link that sets the user's password.
#[derive(Deserialize)]
pub struct UserAction {
    #[serde(flatten)]
    whom: PersonFields,
    role: Option<String>,
}

async fn render(page: &Page, after: &str, link: Value) -> Result {
    let mut users = page.store().users(after, PAGE + 1).await?;
    let next = last_before_more(&mut users).map(|last| format!("?after={}", last.name));
    let values = json!({"users": users, "roles": Role::REGISTERED, "next": next, "link": link});
    page.render("admin/users.html", values)
}

pub async fn list(page: Page, query: web::Query<After>) -> Result {
    page.require(Role::Admin)?;
    render(&page, &query.after, Value::Null).await
}

pub async fn act(page: Page, query: web::Query<After>, form: web::Form<UserAction>) -> Result {
    let (admin, user) = (page.require(Role::Admin)?, form.whom.find(page.store()).await?);
    let Some(role) = &form.role else {
        let secret = page.store().create_password_secret(&user).await?;
        page.store().log_event("password-link", json!({"admin": admin, "name": user})).await;
        return render(&page, &query.after, json!({"name": user.name, "secret": secret})).await;
    };
    if user == admin {
        let cause = "you cannot change your own role, so that an admin is always left; ask another admin";
        return Err(WebError::invalid(cause).translated_as("own-role"));
    }
    let role = page.store().set_role(&user.name, role.parse()?).await?.role;
    page.store().log_event("role-set", json!({"admin": admin, "name": user, "role": role})).await;
    Ok(page.go_with_notice(&format!("/admin/users?{}", page.request.query_string()), "role-saved"))
}
