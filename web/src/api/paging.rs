//! Lists come a page at a time, and each page says where the next is.

use actix_web::HttpRequest;
use actix_web::http::StatusCode;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::error::{Result, WebError};

const LONGEST: i64 = 1000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items on the page.
    #[param(minimum = 1, maximum = 1000, default = 1000)]
    limit: Option<i64>,
}

impl Paging {
    /// One more than the page holds, which shows whether another follows.
    pub fn to_load(&self) -> Result<i64> {
        match self.limit.unwrap_or(LONGEST) {
            limit @ 1..=LONGEST => Ok(limit + 1),
            _ => {
                let cause = format!("the parameter `limit` is 1 to {LONGEST}; follow `next` for more");
                Err(WebError::new(StatusCode::BAD_REQUEST, cause).translated_as("bad-parameter"))
            }
        }
    }

    /// Cuts what was loaded to a page, and returns its last item if more follow.
    pub fn cut<'a, T>(&self, items: &'a mut Vec<T>) -> Option<&'a T> {
        let limit = self.limit.unwrap_or(LONGEST) as usize;
        let has_more = items.len() > limit;
        items.truncate(limit);
        items.last().filter(|_| has_more)
    }
}

/// The request's own address, with another value for one parameter.
pub fn next(request: &HttpRequest, parameter: &str, value: impl ToString) -> String {
    let is_kept = |pair: &&str| !pair.is_empty() && pair.split('=').next() != Some(parameter);
    let place = format!("{parameter}={}", utf8_percent_encode(&value.to_string(), NON_ALPHANUMERIC));
    let pairs: Vec<_> = request.query_string().split('&').filter(is_kept).chain([&*place]).collect();
    format!("{}?{}", request.path(), pairs.join("&"))
}
