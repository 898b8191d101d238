//! Workers, servers and the database as they fail and return. Everything is on loopback, and started here.

mod chaos;
mod disk;
mod failed_games;
mod outages;
mod people;
mod postgres;
mod process;
mod proxy;
mod site;
mod slow_bots;
mod tls;
