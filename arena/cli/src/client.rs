//! Talking to a server's API, at ARENA_URL with ARENA_TOKEN, or as `arena login` saved them.

use std::fmt::Display;
use std::io::Read;
use std::time::Duration;

use anyhow::Result;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use ureq::http::{Method, Request, Response, StatusCode};
use ureq::{Agent, AsSendBody, Body};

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

/// For a path or a query.
pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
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

    /// For the usual server, with a token if the user has one.
    pub fn for_reading() -> Result<Client> {
        Client::for_server(server_url()?)
    }

    pub fn connect() -> Result<Client> {
        Client::for_reading()?.checked()
    }

    /// Has the server check the token first, so that no upload is sent only to be refused.
    pub fn checked(self) -> Result<Client> {
        if self.token.is_none() {
            let url = &self.url;
            return Err(wrong_call(format!(
                "run `arena login {url}`, or set ARENA_TOKEN to an API token; make one at {url}/account, or with `arena admin token NAME`"
            )));
        }
        self.get("me")?;
        Ok(self)
    }

    /// The page of something that the API described.
    pub fn page_of(&self, described: &Value) -> String {
        format!("{}{}", self.url, described["path"].as_str().unwrap_or_default())
    }

    pub fn get(&self, path: &str) -> Result<Value, ClientError> {
        self.document(self.send(Method::GET, path, &[], ())?)
    }

    pub fn download(&self, path: &str) -> Result<Vec<u8>, ClientError> {
        self.bytes(self.send(Method::GET, path, &[], ())?)
    }

    /// For an answer of any length.
    pub fn open(&self, path: &str) -> Result<impl Read + use<>, ClientError> {
        Ok(self.exchange(Method::GET, path, &[], (), None)?.into_body().into_reader())
    }

    pub fn post(&self, path: &str, form: Multipart) -> Result<Value, ClientError> {
        let (content_type, body) = form.finish();
        self.post_bytes(path, &[("Content-Type", &content_type)], &body)
    }

    pub fn post_json(&self, path: &str, document: &Value) -> Result<Value, ClientError> {
        self.post_bytes(path, &[("Content-Type", "application/json")], document.to_string().as_bytes())
    }

    pub fn post_bytes(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Result<Value, ClientError> {
        self.document(self.send(Method::POST, path, headers, body)?)
    }

    pub fn put(&self, path: &str, content_type: &str, body: &[u8]) -> Result<Value, ClientError> {
        self.document(self.send(Method::PUT, path, &[("Content-Type", content_type)], body)?)
    }

    /// Null if the server has nothing to say.
    pub fn delete(&self, path: &str) -> Result<Value, ClientError> {
        let response = self.send(Method::DELETE, path, &[], ())?;
        if response.status() == StatusCode::NO_CONTENT { Ok(Value::Null) } else { self.document(response) }
    }

    fn send(
        &self,
        method: Method,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsSendBody,
    ) -> Result<Response<Body>, ClientError> {
        // An upload is answered only when it has been checked.
        let patience = (method != Method::POST).then_some(READ_TIMEOUT);
        self.exchange(method, path, headers, body, patience)
    }

    /// The answer, if it is a success.
    fn exchange(
        &self,
        method: Method,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsSendBody,
        patience: Option<Duration>,
    ) -> Result<Response<Body>, ClientError> {
        let mut request = Request::builder().method(method).uri(format!("{}/api/v1/{path}", self.url));
        let authorization = self.token.as_ref().map(|token| format!("Bearer {token}"));
        for (name, value) in
            headers.iter().copied().chain(authorization.as_deref().map(|value| ("Authorization", value)))
        {
            request = request.header(name, value.as_bytes());
        }
        let request =
            self.agent.configure_request(request.body(body).map_err(|cause| self.unreachable(cause))?);
        let response = self
            .agent
            .run(request.timeout_global(patience).build())
            .map_err(|cause| self.unreachable(cause))?;
        let status = response.status();
        if status.is_success() { Ok(response) } else { Err(self.error(status, &self.bytes(response)?)) }
    }

    fn bytes(&self, mut response: Response<Body>) -> Result<Vec<u8>, ClientError> {
        let body = response.body_mut().with_config().limit(MAX_ANSWER_BYTES);
        body.read_to_vec().map_err(|cause| self.unreachable(cause))
    }

    fn unreachable(&self, cause: impl Display) -> ClientError {
        let cure = "start it with `arena serve`, or name another with `arena login` or ARENA_URL";
        ClientError::Unavailable(format!("cannot reach the arena at {}: {cause}; {cure}", self.url))
    }

    fn document(&self, response: Response<Body>) -> Result<Value, ClientError> {
        let (status, bytes) = (response.status(), self.bytes(response)?);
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
