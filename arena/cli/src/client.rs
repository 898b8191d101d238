//! Talking to a server's API, at ARENA_URL with ARENA_TOKEN, or as `arena login` saved them.

use std::time::Duration;

use anyhow::Result;
use serde_json::Value;
use ureq::http::{Method, Request, StatusCode};
use ureq::{Agent, AsSendBody};

use crate::flags::wrong_call;
use crate::multipart::Multipart;
use crate::saved_logins::SavedLogins;

const DEFAULT_URL: &str = "http://127.0.0.1:8080";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_ANSWER_BYTES: u64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    /// Trying again later may work.
    #[error("{0}")]
    Unavailable(String),
    #[error("{1}")]
    Refused(StatusCode, String),
}

pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// With a scheme and without a last slash.
pub fn plain_url(url: &str) -> String {
    if url.contains("://") { url.to_owned() } else { format!("http://{url}") }
        .trim_end_matches('/')
        .to_owned()
}

pub fn server_url() -> Result<String> {
    let chosen = variable("ARENA_URL")
        .map_or_else(|| SavedLogins::read().map(|saved| saved.url), |url| Ok(Some(url)))?;
    Ok(plain_url(chosen.as_deref().unwrap_or(DEFAULT_URL)))
}

pub struct Client {
    agent: Agent,
    url: String,
    token: Option<String>,
}

impl Client {
    pub fn new(url: String, token: Option<String>) -> Client {
        let mut config =
            Agent::config_builder().http_status_as_error(false).timeout_connect(Some(CONNECT_TIMEOUT));
        if ["://127.", "://localhost", "://[::1]"].iter().any(|loopback| url.contains(loopback)) {
            config = config.proxy(None);
        }
        let token = token.filter(|token| token.bytes().all(|byte| byte.is_ascii_graphic()));
        Client { agent: config.build().into(), url, token }
    }

    /// With the user's token for this server, if they have one. ARENA_TOKEN is for ARENA_URL's server alone.
    pub fn for_server(url: String) -> Result<Client> {
        let is_usual = url == server_url()?;
        let token = match variable("ARENA_TOKEN").filter(|_| is_usual) {
            None => SavedLogins::read()?.tokens.remove(&url),
            token => token,
        };
        Ok(Client::new(url, token))
    }

    /// Has the server check the token first, so that no upload is sent only to be refused.
    pub fn connect() -> Result<Client> {
        let client = Client::for_server(server_url()?)?;
        if client.token.is_none() {
            let url = &client.url;
            return Err(wrong_call(format!(
                "run `arena login {url}`, or set ARENA_TOKEN to an API token; make one at {url}/account, or with `arena admin token NAME`"
            )));
        }
        client.get("me")?;
        Ok(client)
    }

    /// The page of something that the API described.
    pub fn page_of(&self, described: &Value) -> String {
        format!("{}{}", self.url, described["path"].as_str().unwrap_or_default())
    }

    pub fn get(&self, path: &str) -> Result<Value, ClientError> {
        self.document(self.send(Method::GET, path, None, ())?)
    }

    pub fn download(&self, path: &str) -> Result<Vec<u8>, ClientError> {
        self.send(Method::GET, path, None, ()).map(|(_, bytes)| bytes)
    }

    pub fn post(&self, path: &str, form: Multipart) -> Result<Value, ClientError> {
        let (content_type, body) = form.finish();
        self.document(self.send(Method::POST, path, Some(&content_type), body)?)
    }

    pub fn post_json(&self, path: &str, document: &Value) -> Result<Value, ClientError> {
        self.document(self.send(Method::POST, path, Some("application/json"), document.to_string())?)
    }

    /// The answer, if it is a success.
    fn send(
        &self,
        method: Method,
        path: &str,
        content_type: Option<&str>,
        body: impl AsSendBody,
    ) -> Result<(StatusCode, Vec<u8>), ClientError> {
        let unreachable = |cause: ureq::Error| {
            let cure = "start it with `arena serve`, or name another with `arena login` or ARENA_URL";
            ClientError::Unavailable(format!("cannot reach the arena at {}: {cause}; {cure}", self.url))
        };
        // An upload is answered only when it has been checked.
        let patience = (method == Method::GET).then_some(READ_TIMEOUT);
        let mut request = Request::builder().method(method).uri(format!("{}/api/v1/{path}", self.url));
        let authorization = self.token.as_ref().map(|token| format!("Bearer {token}"));
        for (name, value) in [("Authorization", authorization.as_deref()), ("Content-Type", content_type)] {
            request = value.into_iter().fold(request, |request, value| request.header(name, value));
        }
        let request =
            self.agent.configure_request(request.body(body).map_err(|cause| unreachable(cause.into()))?);
        let mut response = self.agent.run(request.timeout_global(patience).build()).map_err(unreachable)?;
        let bytes =
            response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec().map_err(unreachable)?;
        let status = response.status();
        if status.is_success() { Ok((status, bytes)) } else { Err(self.error(status, &bytes)) }
    }

    fn document(&self, (status, bytes): (StatusCode, Vec<u8>)) -> Result<Value, ClientError> {
        serde_json::from_slice(&bytes).ok().filter(Value::is_object).ok_or_else(|| self.error(status, &[]))
    }

    fn error(&self, status: StatusCode, body: &[u8]) -> ClientError {
        let message =
            match serde_json::from_slice::<Value>(body).unwrap_or_default()["error"]["message"].as_str() {
                Some(message) => message.to_owned(),
                None => format!(
                    "{} answered {status}, and not as an arena does; check the address, or ARENA_URL",
                    self.url
                ),
            };
        if status.is_server_error() {
            ClientError::Unavailable(message)
        } else {
            ClientError::Refused(status, message)
        }
    }
}
