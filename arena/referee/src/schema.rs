//! OpenAPI schemas for the types of arena-rules, which is compiled into bots and so cannot derive them.

use arena_rules::Game;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

/// Stands for [`Game`].
pub struct Rule;

impl PartialSchema for Rule {
    fn schema() -> RefOr<Schema> {
        one_of(&Game::ALL.map(Game::name))
    }
}

impl ToSchema for Rule {}

pub fn one_of(names: &[&str]) -> RefOr<Schema> {
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names.iter().copied())).into()
}
