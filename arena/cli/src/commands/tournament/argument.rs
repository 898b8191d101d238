//! How a command names a tournament on a server.

use anyhow::Result;
use clap::Args;

use crate::client::{self, Client};

#[derive(Args)]
pub struct TournamentArgument {
    /// Its number, or the address of its page
    #[arg(value_name = "TOURNAMENT", value_parser = locate)]
    address: TournamentAddress,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Debug, PartialEq)]
struct TournamentAddress {
    server: Option<String>,
    id: i64,
    /// From an invite link.
    code: Option<String>,
}

fn locate(text: &str) -> Result<TournamentAddress, &'static str> {
    let (server, rest) = text.trim().rsplit_once("/tournaments/").unwrap_or(("", text.trim()));
    let id = rest.split(['/', '?', '#']).next().and_then(|id| id.parse().ok());
    let server = Some(server.trim_end_matches("/api/v1")).filter(|server| !server.is_empty());
    let code = rest.split(['?', '&', '#']).find_map(|part| part.strip_prefix("code=")).map(str::to_owned);
    Ok(TournamentAddress {
        server: server.map(client::normalized_url),
        code,
        id: id.ok_or("`arena tournament list` shows the numbers")?,
    })
}

impl TournamentArgument {
    pub fn id(&self) -> i64 {
        self.address.id
    }

    pub fn invite_code(&self) -> Option<&str> {
        self.address.code.as_deref()
    }

    /// In the API.
    pub fn path(&self, rest: &str) -> String {
        format!("tournaments/{}{rest}", self.id())
    }

    /// With a token if the user has one.
    pub fn reader(&self) -> Result<Client> {
        Client::for_server(self.address.server.clone().map_or_else(client::server_url, Ok)?)
    }

    pub fn writer(&self) -> Result<Client> {
        self.reader()?.checked()
    }
}

#[test]
fn a_number_or_any_address_of_a_tournament_names_it() {
    for text in ["7", " 7\r", "/tournaments/7"] {
        assert_eq!(locate(text), Ok(TournamentAddress { server: None, id: 7, code: None }));
    }
    for text in ["https://a:1/tournaments/7", "a:1/tournaments/7/games/2", "a:1/api/v1/tournaments/7?x#y"] {
        assert_eq!(
            locate(text),
            Ok(TournamentAddress { server: Some("https://a:1".into()), id: 7, code: None })
        );
    }
    assert_eq!(locate("a/tournaments/7/join?code=1f").unwrap().code.unwrap(), "1f");
    assert!(locate("cup.toml").is_err());
}
