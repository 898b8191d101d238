//! Talking to a server's API, at ARENA_URL with ARENA_TOKEN.

use std::time::Duration;

use anyhow::Result;
use serde_json::Value;
use ureq::Agent;
use ureq::http::Response;

use crate::flags::wrong_call;
use crate::multipart::Multipart;

const DEFAULT_URL: &str = "http://127.0.0.1:8080";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_ANSWER_BYTES: u64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    /// Trying again later may work.
    #[error("{0}")]
    Unavailable(String),
    #[error("{0}")]
    Refused(String),
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// ARENA_URL, with a scheme and without a last slash.
pub fn server_url() -> String {
    let url = variable("ARENA_URL").unwrap_or_else(|| DEFAULT_URL.into());
    if url.contains("://") { url } else { format!("http://{url}") }.trim_end_matches('/').to_owned()
}

pub struct Client {
    agent: Agent,
    url: String,
    authorization: String,
}

impl Client {
    /// Has the server check the token first, so that no upload is sent only to be refused.
    pub fn connect() -> Result<Client> {
        let url = server_url();
        let token = variable("ARENA_TOKEN").filter(|token| token.bytes().all(|byte| byte.is_ascii_graphic())).ok_or_else(|| {
            wrong_call(format!("set ARENA_TOKEN to an API token; make one at {url}/account, or with `arena admin token NAME`"))
        })?;

        let mut config =
            Agent::config_builder().http_status_as_error(false).timeout_connect(Some(CONNECT_TIMEOUT));
        if ["://127.", "://localhost", "://[::1]"].iter().any(|loopback| url.contains(loopback)) {
            config = config.proxy(None);
        }
        let client = Client { agent: config.build().into(), url, authorization: format!("Bearer {token}") };
        client.get("me")?;
        Ok(client)
    }

    /// The page of something that the API described.
    pub fn page_of(&self, described: &Value) -> String {
        format!("{}{}", self.url, described["path"].as_str().unwrap_or_default())
    }

    pub fn get(&self, path: &str) -> Result<Value, ClientError> {
        let request = self
            .agent
            .get(format!("{}/api/v1/{path}", self.url))
            .header("Authorization", &self.authorization);
        self.read(request.config().timeout_global(Some(READ_TIMEOUT)).build().call())
    }

    pub fn post(&self, path: &str, form: Multipart) -> Result<Value, ClientError> {
        let (content_type, body) = form.finish();
        let request = self
            .agent
            .post(format!("{}/api/v1/{path}", self.url))
            .header("Authorization", &self.authorization);
        self.read(request.content_type(content_type).send(body))
    }

    fn read(&self, response: Result<Response<ureq::Body>, ureq::Error>) -> Result<Value, ClientError> {
        let unreachable = |cause| {
            ClientError::Unavailable(format!(
                "cannot reach the arena at {}: {cause}; start it with `arena serve`, or set ARENA_URL",
                self.url
            ))
        };
        let mut response = response.map_err(unreachable)?;
        let bytes =
            response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec().map_err(unreachable)?;
        let (status, document) =
            (response.status(), serde_json::from_slice::<Value>(&bytes).unwrap_or_default());
        if status.is_success() && document.is_object() {
            return Ok(document);
        }
        let message = match document["error"]["message"].as_str() {
            Some(message) => message.to_owned(),
            None => format!("{} answered {status}, and not as an arena does; check ARENA_URL", self.url),
        };
        Err(if status.is_server_error() {
            ClientError::Unavailable(message)
        } else {
            ClientError::Refused(message)
        })
    }
}
