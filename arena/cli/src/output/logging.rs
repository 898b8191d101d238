//! The log of the commands that use the database, on standard error.

use std::fmt::Display;
use std::io;
use std::sync::OnceLock;

use clap::{Args, ValueEnum};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::terminal::EscapeFilter;

const NOTICE: &str = "arena::notice";

static FORMAT: OnceLock<LogFormat> = OnceLock::new();

#[derive(Args, Default)]
pub struct LogFlags {
    /// How much to log; info adds a line for each request
    #[arg(long, value_name = "LEVEL", env = "ARENA_LOG_LEVEL", default_value = "warn", ignore_case = true)]
    log_level: LogLevel,
    /// With json, each line of standard error is an object
    #[arg(long, value_name = "FORMAT", env = "ARENA_LOG_FORMAT", default_value = "text", ignore_case = true)]
    log_format: LogFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum LogLevel {
    Error,
    #[default]
    #[value(alias = "warning")]
    Warn,
    Info,
    Debug,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum LogFormat {
    #[default]
    Text,
    Json,
}

impl LogFlags {
    pub fn start(&self) {
        let level = [Level::ERROR, Level::WARN, Level::INFO, Level::DEBUG][self.log_level as usize];
        // Below a warning, libraries tell of what they were sent, which may be secret.
        let wanted = Targets::new()
            .with_default(level.min(Level::WARN))
            .with_target("arena", level)
            .with_target(NOTICE, Level::INFO);
        // Reporting a failure to log would panic, when the log's disk is full.
        let lines = tracing_subscriber::fmt::layer()
            .with_writer(|| EscapeFilter::new(io::stderr()))
            .with_ansi(false)
            .log_internal_errors(false);
        let lines = match FORMAT.get_or_init(|| self.log_format) {
            LogFormat::Text => lines.boxed(),
            LogFormat::Json => lines.json().flatten_event(true).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(wanted).init();
    }
}

/// What a command says of itself as it starts, at any level.
pub fn notice(text: impl Display) {
    if FORMAT.get() == Some(&LogFormat::Json) {
        tracing::info!(target: NOTICE, "{text}");
    } else {
        eprintln!("{text}");
    }
}

/// Why a command has failed.
pub fn report_failure(error: &anyhow::Error) {
    if FORMAT.get() == Some(&LogFormat::Json) {
        tracing::error!("{error:#}");
    } else {
        eprintln!("error: {error:#}");
    }
}
