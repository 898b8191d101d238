use chrono::{DateTime, Utc};
use utoipa::ToSchema;

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum Role {
    Player,
    Organizer,
    Admin,
}

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum Rule {
    Gomoku,
    GomokuStandard,
    Renju,
    Othello,
}

#[derive(ToSchema)]
pub struct Version {
    owner: String,
    name: String,
    version: i32,
    /// Those that it plays.
    games: Vec<Rule>,
    /// Of the module. Empty if the bot is private, and the caller may not have its module.
    sha256: String,
    /// In bytes.
    size: i32,
    created_at: DateTime<Utc>,
    /// People may play the bot.
    is_open: bool,
    /// Anyone may download the bot's modules.
    is_shared: bool,
    is_retired: bool,
    /// Only its owner, and those who can see a tournament that it entered, know of the bot.
    is_private: bool,
}

#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct File(Vec<u8>);

#[derive(ToSchema)]
pub struct BotForm {
    /// A name that the caller has used before gets a new version.
    name: String,
    #[schema(inline)]
    module: File,
    /// Once for each game that it plays.
    game: Vec<Rule>,
    /// The board for its check and its first rating.
    size: Option<u8>,
    /// `public` publishes the bot. By default a bot stays as it is, and a new one is `private` if the caller is in a
    /// private contest.
    visibility: Option<String>,
    /// Data files for it to read.
    #[schema(inline, required = false)]
    files: Vec<File>,
}
