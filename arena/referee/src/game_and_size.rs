use arena_rules::{Game, Variant};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A [`Variant`] as two fields, for `#[serde(flatten, with = "GameAndSize")]`.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct GameAndSize {
    #[schema(value_type = crate::schema::Rule)]
    game: Game,
    size: u8,
}

impl GameAndSize {
    pub fn serialize<S: serde::Serializer>(variant: &Variant, serializer: S) -> Result<S::Ok, S::Error> {
        Serialize::serialize(&GameAndSize { game: variant.game(), size: variant.size() }, serializer)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Variant, D::Error> {
        let GameAndSize { game, size } = Deserialize::deserialize(deserializer)?;
        Variant::new(game, size).map_err(serde::de::Error::custom)
    }
}
