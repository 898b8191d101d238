//! Talking to a server's API, at ARENA_URL with ARENA_TOKEN, or as `arena login` saved them.

use std::fmt::Display;
use std::io::Read;
use std::time::Duration;

use anyhow::Result;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use ureq::http::{Method, Request, Response, StatusCode, header};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::unversioned::multipart::{Form, Part};
use ureq::{Agent, AsSendBody, Body};

use super::address::{self, normalized_url};
use super::saved_logins::SavedLogins;
use crate::usage::usage_error;

const DEFAULT_URL: &str = "http://127.0.0.1:8080";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(60);
const MOST_REDIRECTS: u32 = 5;
const MAX_ANSWER_BYTES: u64 = 1 << 30;
const JSON: (&str, &str) = ("Content-Type", "application/json");

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    /// Trying again later may work.
    #[error("{0}")]
    Unavailable(String),
    #[error("{1}")]
    Refused(StatusCode, String),
}

pub fn env_variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

/// For a path, a query, or the name of a form's field.
pub fn percent_encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

pub fn server_url() -> Result<String> {
    let chosen = env_variable("ARENA_URL")
        .map_or_else(|| SavedLogins::read().map(|saved| saved.url), |url| Ok(Some(url)))?;
    Ok(normalized_url(chosen.as_deref().unwrap_or(DEFAULT_URL)))
}

/// The system's, or those of SSL_CERT_FILE and SSL_CERT_DIR. Mozilla's stand in on a system that has none.
fn authorities() -> RootCerts {
    let found = rustls_native_certs::load_native_certs().certs;
    let roots: Vec<_> = found.iter().map(|root| Certificate::from_der(root).to_owned()).collect();
    if roots.is_empty() { RootCerts::WebPki } else { RootCerts::new_with_certs(&roots) }
}

/// The fields of a form, in order: each one's name and bytes.
pub type FormFields = Vec<(String, Vec<u8>)>;

pub struct Client {
    agent: Agent,
    url: String,
    token: Option<String>,
    /// Only for one that has no secret to send.
    follows_redirects: bool,
}

impl Client {
    pub fn new(url: String, token: Option<String>) -> Client {
        let mut config =
            Agent::config_builder().http_status_as_error(false).timeout_connect(Some(CONNECT_TIMEOUT));
        if address::is_loopback(&url) {
            config = config.proxy(None);
        }
        // Reading them takes a moment, and plain HTTP to this machine never needs them.
        if url.starts_with("https://") || !address::is_loopback(&url) {
            config = config.tls_config(TlsConfig::builder().root_certs(authorities()).build());
        }
        let token = token.filter(|token| token.bytes().all(|byte| byte.is_ascii_graphic()));
        Client { agent: config.build().into(), url, token, follows_redirects: false }
    }

    /// With the user's token for this server, if they have one. ARENA_TOKEN is for ARENA_URL's server alone.
    pub fn for_server(url: String) -> Result<Client> {
        let is_usual = url == server_url()?;
        let token = match env_variable("ARENA_TOKEN").filter(|_| is_usual) {
            None => SavedLogins::read()?.tokens.remove(&url),
            token => token,
        };
        Ok(Client { follows_redirects: token.is_none(), ..Client::new(url, token) })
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
            return Err(usage_error(format!(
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

    pub fn post_form(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        fields: &FormFields,
    ) -> Result<Value, ClientError> {
        // The library puts a name into its header as it is, and a path may hold quotes and line ends. The server decodes it.
        let names: Vec<_> = fields.iter().map(|(name, _)| percent_encoded(name)).collect();
        let parts = names.iter().zip(fields);
        let form = parts.fold(Form::new(), |form, (name, (_, bytes))| form.part(name, Part::bytes(bytes)));
        let content_type = format!("multipart/form-data; boundary={}", form.boundary());
        let headers = [&[("Content-Type", &*content_type)], headers].concat();
        self.document(self.send(Method::POST, path, &headers, form)?)
    }

    pub fn post_json(&self, path: &str, document: &Value) -> Result<Value, ClientError> {
        self.document(self.send(Method::POST, path, &[JSON], document.to_string().as_bytes())?)
    }

    pub fn patch_json(&self, path: &str, document: &Value) -> Result<Value, ClientError> {
        self.document(self.send(Method::PATCH, path, &[JSON], document.to_string().as_bytes())?)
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
        let timeout = (method != Method::POST).then_some(READ_TIMEOUT);
        self.exchange(method, path, headers, body, timeout)
    }

    /// The answer, if it is a success.
    fn exchange(
        &self,
        method: Method,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsSendBody,
        timeout: Option<Duration>,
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
        let request = request.max_redirects(if self.follows_redirects { MOST_REDIRECTS } else { 0 });
        let response = self.agent.run(request.timeout_global(timeout).build());
        let response = response.map_err(|cause| self.connection_error(&cause))?;
        let status = response.status();
        if let Some(place) = response.headers().get(header::LOCATION).filter(|_| status.is_redirection()) {
            let place = String::from_utf8_lossy(place.as_bytes());
            return Err(ClientError::Refused(status, address::redirection(&self.url, &place)));
        }
        if status.is_success() { Ok(response) } else { Err(self.error(status, &self.bytes(response)?)) }
    }

    fn bytes(&self, mut response: Response<Body>) -> Result<Vec<u8>, ClientError> {
        let body = response.body_mut().with_config().limit(MAX_ANSWER_BYTES);
        body.read_to_vec().map_err(|cause| self.unreachable(cause))
    }

    fn connection_error(&self, cause: &ureq::Error) -> ClientError {
        let (url, said) = (&self.url, cause.to_string());
        // The kinds of TLS's errors are hidden in an I/O error.
        let advice = match url.strip_prefix("https://") {
            Some(_) if said.contains("UnknownIssuer") => {
                "add its certificate's authority to the system's, or name that file in SSL_CERT_FILE".into()
            }
            Some(_) if said.contains("certificate") => {
                "check the address, or tell whoever runs the arena".into()
            }
            Some(host) => format!(
                "check the address; if it has no TLS, and you trust the network with your password, write http://{host}"
            ),
            None => return self.unreachable(cause),
        };
        ClientError::Unavailable(format!("cannot reach the arena at {url}: {said}; {advice}"))
    }

    fn unreachable(&self, cause: impl Display) -> ClientError {
        let advice = "start it with `arena serve`, or name another with `arena login` or ARENA_URL";
        ClientError::Unavailable(format!("cannot reach the arena at {}: {cause}; {advice}", self.url))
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
