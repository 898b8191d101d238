use std::io::{IsTerminal, stdin};

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;
use ureq::http::StatusCode;

use crate::client::{self, Client, ClientError, SavedLogins};
use crate::output;
use crate::usage::usage_error;

/// Marks the tokens that this command made.
const LABEL: &str = "arena login";

#[derive(Args)]
pub struct Login {
    /// The server, over https unless it is this machine or you write http:// [default: ARENA_URL, the last one, or http://127.0.0.1:8080]
    #[arg(value_name = "ADDRESS")]
    url: Option<String>,
    /// Your name there; the password is asked for, or read from standard input
    #[arg(long)]
    name: Option<String>,
    /// An API token instead. Without this or a terminal, it is ARENA_TOKEN, or read from standard input
    #[arg(long, conflicts_with = "name")]
    token: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Login {
    pub fn run(self) -> Result<()> {
        let url =
            self.url.as_deref().map_or_else(client::server_url, |url| Ok(client::normalized_url(url)))?;
        check_server(&url)?;
        let (mut saved, token) = (SavedLogins::read()?, self.token(&url)?);
        let me = Client::new(url.clone(), Some(token.clone())).get("me")?;
        saved.tokens.insert(url.clone(), token);
        let path = SavedLogins { url: Some(url.clone()), ..saved }.write()?;
        if client::server_url()? != url || client::env_variable("ARENA_TOKEN").is_some() {
            output::warnings(&["ARENA_URL or ARENA_TOKEN is set, and is used first.".into()]);
        }
        if self.json {
            return output::json(&json!({"url": url, "name": me["name"], "role": me["role"]}));
        }
        let name = me["name"].as_str().unwrap_or_default();
        output::line(format_args!("You are {name} at {url}. The token is kept in {}", path.display()))
    }

    fn token(&self, url: &str) -> Result<String> {
        let is_asked = stdin().is_terminal();
        let name = match (&self.token, &self.name) {
            (Some(token), _) => return Ok(token.trim().into()),
            (_, Some(name)) => name.clone(),
            _ if is_asked => {
                eprint!("Your name at {url} (or nothing, to give an API token): ");
                line()?
            }
            _ => String::new(),
        };
        if name.trim().is_empty() {
            let is_for_another =
                client::env_variable("ARENA_URL").is_some_and(|own| client::normalized_url(&own) != url);
            let given = client::env_variable("ARENA_TOKEN").filter(|_| !is_asked && !is_for_another);
            let token = given.map_or_else(|| secret("API token: "), Ok)?.trim().to_owned();
            let none =
                || usage_error(format!("give --name NAME, or --token with an API token from {url}/account"));
            return Some(token).filter(|token| !token.is_empty()).ok_or_else(none);
        }
        let asking = json!({"name": name, "password": secret("Password: ")?, "label": LABEL});
        let made = Client::new(url.into(), None).post_json("tokens", &asking)?;
        Ok(made["token"].as_str().context("the server sent no token")?.into())
    }
}

/// Before any secret is asked for or sent, so that none goes to an address that only redirects.
fn check_server(url: &str) -> Result<()> {
    match Client::new(url.into(), None).get("me") {
        Ok(_) | Err(ClientError::Refused(StatusCode::UNAUTHORIZED, _)) => {}
        Err(error) => return Err(error.into()),
    }
    if client::is_unencrypted(url) {
        output::warnings(&[format!(
            "{url} is not encrypted, so others on the network can read your password and token."
        )]);
    }
    Ok(())
}

fn line() -> Result<String> {
    Ok(stdin().lines().next().transpose()?.unwrap_or_default())
}

fn secret(prompt: &str) -> Result<String> {
    if stdin().is_terminal() { Ok(rpassword::prompt_password(prompt)?) } else { line() }
}

pub fn logout() -> Result<()> {
    let (url, mut saved) = (client::server_url()?, SavedLogins::read()?);
    let token = saved.tokens.remove(&url).with_context(|| format!("no token is saved for {url}"))?;
    let is_ended = revoke_own(&Client::new(url.clone(), Some(token))).unwrap_or_else(|error| {
        output::warnings(&[format!("The token was not revoked: {error}.")]);
        false
    });
    saved.write()?;
    output::line(if is_ended {
        "The token is revoked.".to_owned()
    } else {
        format!("The token is forgotten here. To end it everywhere, revoke it at {url}/account")
    })
}

/// A token that `login` was given may be a script's too, and is left valid.
fn revoke_own(client: &Client) -> Result<bool, ClientError> {
    let listed = match client.get("tokens") {
        Err(ClientError::Refused(StatusCode::UNAUTHORIZED, _)) => return Ok(true),
        answer => answer?,
    };
    let mut tokens = listed["tokens"].as_array().into_iter().flatten();
    let is_own = tokens.any(|token| token["is_in_use"] == true && token["label"] == LABEL);
    if is_own {
        client.delete("tokens/current")?;
    }
    Ok(is_own)
}
