//! The games that give a new version its first rating.

use arena_rules::Variant;

use super::{Draft, Plan, PlanError};
use crate::{BotRef, Schedule, house};

const GAMES_WITH_EACH: u32 = 10;

impl Plan {
    /// The bot against each house bot of the game, under the usual conditions.
    pub fn placement(bot: BotRef, variant: Variant) -> Result<Plan, PlanError> {
        let opponents = house::BOTS.iter().filter(|house| house.games.contains(&variant.game()));
        let opponents = opponents.map(|house| BotRef::Named {
            owner: house::OWNER.into(),
            name: house.name.into(),
            version: None,
        });
        let draft = Draft {
            name: Some(format!("{bot} against the house")),
            game: Some(variant.game()),
            size: Some(variant.size()),
            games: Some(GAMES_WITH_EACH),
            bots: std::iter::once(bot).chain(opponents).map(Into::into).collect(),
            ..Draft::default()
        };
        let plan = draft.plan(|path| Err(format!("there is no file {path}")))?;
        Ok(Plan { schedule: Schedule::gauntlet(plan.bots.len(), GAMES_WITH_EACH), ..plan })
    }
}
