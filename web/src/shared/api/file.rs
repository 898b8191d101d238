//! A file in a multipart form, for the OpenAPI document.

use utoipa::ToSchema;

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a request")]
pub struct File(Vec<u8>);
