//! Running an arena: its database, settings, backups and monitoring.

mod backups;
mod cluster;
mod configuration;
mod interruptions;
mod leaving;
mod logins;
mod monitoring;
