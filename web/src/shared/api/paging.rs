//! Lists come a page at a time, and each page says where the next is.

use actix_web::HttpRequest;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::shared::error::{Result, WebError};
use crate::shared::http::url::{encoded, query_without};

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
                Err(WebError::bad_parameter(cause))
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
    format!(
        "{}?{}{parameter}={}",
        request.path(),
        query_without(request, parameter),
        encoded(&value.to_string())
    )
}
