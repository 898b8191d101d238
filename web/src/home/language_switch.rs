use actix_web::{HttpRequest, web};

use crate::shared::error::{Result, WebError};
use crate::shared::forms::NextQuery;
use crate::shared::http::cookies;
use crate::shared::language::{COOKIE, Language};
use crate::shared::page::redirect;

const REMEMBERED_DAYS: i64 = 400;

pub async fn choose(request: HttpRequest, tag: web::Path<String>, onward: web::Query<NextQuery>) -> Result {
    let language = Language::from_tag(&tag).ok_or_else(WebError::no_such_address)?;
    Ok(redirect(onward.path_or("/"))
        .cookie(cookies::private(&request, COOKIE, language.tag(), REMEMBERED_DAYS))
        .finish())
}
