//! From a finished game to the stored totals.

pub(crate) mod disqualification;
mod evidence;
mod finish;
mod finished_game;
mod rated;
mod save;
mod sprt_order;
