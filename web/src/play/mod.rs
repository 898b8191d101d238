//! People's games: the lobby, tables and chat.

pub mod chat;
pub mod lobby;
pub mod new_table;
pub mod table;
pub mod table_list;
