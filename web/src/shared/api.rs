//! What the handlers of the JSON API share: the caller, parameters, bodies and paging.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::error::{JsonPayloadError, QueryPayloadError};
use actix_web::http::{Method, StatusCode};
use actix_web::web::{self, JsonConfig, Query};
use actix_web::{FromRequest, HttpRequest, ResponseError};
use arena_store::{Role, SecretKind, Store, StoreRefusal, User};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::{IntoParams, ToSchema};

use super::error::{Result, WebError};
use super::http::auth;
use super::http::url::{encoded, query_without};
use super::site::Site;

const JSON_BYTES: usize = 64 << 10;
const LONGEST_PAGE: i64 = 1000;

/// The site, and who asks. It is to the API's handlers what `Page` is to the others.
pub struct ApiRequest {
    pub site: web::Data<Site>,
    pub request: HttpRequest,
}

impl FromRequest for ApiRequest {
    type Error = WebError;
    type Future = Ready<Result<ApiRequest>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Site::of(request).map(|site| ApiRequest { site, request: request.clone() }))
    }
}

impl ApiRequest {
    pub fn store(&self) -> &Store {
        &self.site.store
    }

    /// The token's user. A token that is not valid is an error. Without one, a GET is the signed-in user's, so
    /// that a page can link to the API.
    pub async fn caller(&self) -> Result<Option<User>> {
        let (request, store) = (&self.request, self.store());
        let Some(secret) = auth::token_secret(request) else {
            let is_reading = request.method() == Method::GET;
            return if is_reading { auth::signed_in_user(request, store).await } else { Ok(None) };
        };
        let refused = || unauthorized("bad-token", "this API token is not valid here, or was revoked");
        let user = store.secret_owner(SecretKind::Token, secret).await?.ok_or_else(refused)?;
        if user.is_banned { Err(StoreRefusal::Banned.into()) } else { Ok(Some(user)) }
    }

    /// The caller, if they have the role.
    pub async fn require(&self, role: Role) -> Result<User> {
        let missing =
            || unauthorized("no-token", "this needs an API token, sent as `Authorization: Bearer TOKEN`");
        auth::require_role(self.caller().await?.ok_or_else(missing)?, role)
    }

    /// The request's own address, with another value for one parameter.
    pub fn next_page(&self, parameter: &str, value: impl ToString) -> String {
        let (path, rest) = (self.request.path(), query_without(&self.request, parameter));
        format!("{path}?{rest}{parameter}={}", encoded(&value.to_string()))
    }
}

fn unauthorized(key: &str, cause: &str) -> WebError {
    let message = format!("{cause}; make one at /account, or with `arena admin token NAME`");
    WebError::new(StatusCode::UNAUTHORIZED, message).translated_as(key)
}

/// The query's parameters, all of which are optional. A refusal names the one that is wrong.
pub struct Parameters<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Parameters<T> {
    type Error = WebError;
    type Future = Ready<Result<Parameters<T>>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let query = request.query_string();
        let read = Query::<T>::from_query(query).map(|read| Parameters(read.0)).map_err(|error| {
            // serde does not say which one it could not read.
            let alone = query.split('&').find_map(|pair| Some((pair, Query::<T>::from_query(pair).err()?)));
            let (culprit, error) = alone.unwrap_or((query, error));
            let cause = match error {
                QueryPayloadError::Deserialize(cause) => cause.to_string(),
                other => other.to_string(),
            };
            WebError::bad_parameter(format!("`{culprit:.100}` cannot be read: {cause:.300}"))
        });
        ready(read)
    }
}

/// Refuses a body in words that name what is wrong.
pub fn json_bodies() -> JsonConfig {
    JsonConfig::default().limit(JSON_BYTES).error_handler(|error, _| {
        let cause = match &error {
            JsonPayloadError::ContentType => "send JSON, with `Content-Type: application/json`".to_owned(),
            JsonPayloadError::Deserialize(cause) => {
                format!("the JSON cannot be read: {:.300}", cause.to_string())
            }
            JsonPayloadError::Overflow { .. } | JsonPayloadError::OverflowKnownLength { .. } => {
                format!("the JSON may have {} KiB", JSON_BYTES >> 10)
            }
            other => format!("the body cannot be read: {other}"),
        };
        WebError::new(error.status_code(), cause).translated_as("bad-body").into()
    })
}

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
        match self.limit.unwrap_or(LONGEST_PAGE) {
            limit @ 1..=LONGEST_PAGE => Ok(limit + 1),
            _ => {
                let cause = format!("the parameter `limit` is 1 to {LONGEST_PAGE}; follow `next` for more");
                Err(WebError::bad_parameter(cause))
            }
        }
    }

    /// Cuts what was loaded to a page, and returns its last item if more follow.
    pub fn cut<'a, T>(&self, items: &'a mut Vec<T>) -> Option<&'a T> {
        let limit = self.limit.unwrap_or(LONGEST_PAGE) as usize;
        let has_more = items.len() > limit;
        items.truncate(limit);
        items.last().filter(|_| has_more)
    }
}

// A file in a multipart form, for the OpenAPI document. A doc comment would become its description there.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a request")]
pub struct File(Vec<u8>);
