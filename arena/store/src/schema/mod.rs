//! The tables and views of `migrations/`, as diesel sees them.

mod accounts;
mod organizing;
mod play;
mod presence;
mod uploads;

pub use accounts::*;
pub use organizing::*;
pub use play::*;
pub use presence::*;
pub use uploads::*;

diesel::joinable!(records -> users (user_id));
diesel::joinable!(seats -> tables (table_id));
diesel::joinable!(credentials -> users (user_id));
diesel::joinable!(entrants -> named_versions (version_id));
diesel::joinable!(roster -> users (user_id));
diesel::joinable!(tournaments -> pools (pool_id));
diesel::joinable!(tournaments -> users (organizer_id));
diesel::allow_tables_to_appear_in_same_query!(
    blocks,
    bots,
    connections,
    credentials,
    entrants,
    former_bot_names,
    games,
    messages,
    named_versions,
    pools,
    records,
    seats,
    tables,
    tournaments,
    users,
    version_ratings,
    version_totals
);
diesel::allow_tables_to_appear_in_same_query!(entries, named_versions);
diesel::allow_tables_to_appear_in_same_query!(queue, tournaments);
diesel::allow_tables_to_appear_in_same_query!(members, roster, users);
