//! Workers, servers and the database as they fail and return. Everything is on loopback, and started here.

mod disk;
mod outages;
mod people;
mod postgres;
mod process;
mod relay;
mod setbacks;
mod site;
mod slow_bots;
mod storm;
mod tls;
