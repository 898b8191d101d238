//! From a finished game to the stored totals.

pub(crate) mod disqualification;
mod evidence;
mod finish;
mod finished_game;
mod in_order;
mod rated;
mod save;
