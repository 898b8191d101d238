//! Parameters and JSON bodies, refused in words that name what is wrong.

use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::error::{JsonPayloadError, QueryPayloadError};
use actix_web::web::{JsonConfig, Query};
use actix_web::{FromRequest, HttpRequest, ResponseError};
use serde::de::DeserializeOwned;

use crate::shared::error::{Result, WebError};

pub const JSON_BYTES: usize = 64 << 10;

/// The query's parameters, all of which are optional.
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
