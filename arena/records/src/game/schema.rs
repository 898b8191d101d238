//! OpenAPI schemas for types of arena-rules, which is compiled into bots and so cannot derive them.

use arena_rules::Color;
use utoipa::openapi::{ObjectBuilder, Type};

pub(super) fn color() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(Color::BOTH.map(Color::name)))
}
