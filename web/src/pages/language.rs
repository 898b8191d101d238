use actix_web::{HttpRequest, web};

use super::Onward;
use crate::cookies;
use crate::error::{Result, WebError};
use crate::language::{COOKIE, Language};
use crate::page::redirect;

const REMEMBERED_DAYS: i64 = 400;

pub async fn choose(request: HttpRequest, tag: web::Path<String>, onward: web::Query<Onward>) -> Result {
    let language = Language::from_tag(&tag).ok_or_else(WebError::no_such_address)?;
    Ok(redirect(onward.path_or("/"))
        .cookie(cookies::private(&request, COOKIE, language.tag(), REMEMBERED_DAYS))
        .finish())
}
