//! TLS as libpq's `sslmode`, `sslrootcert`, `sslcert` and `sslkey` define it.
//!
//! It is OpenSSL's, as libpq's is. rustls is made for the web, and refuses what the Postgres manual tells people to
//! make: certificates that are self-signed or of version 1.

use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use futures_util::future::BoxFuture;
use openssl::error::ErrorStack;
use openssl::pkey::{PKey, Private};
use openssl::ssl::{SslConnector, SslMethod, SslVerifyMode, SslVersion};
use openssl::x509::X509;
use openssl::x509::store::X509StoreBuilder;
use openssl::x509::verify::X509VerifyFlags;
use postgres_openssl::{TlsConnector, TlsStream};
use tokio_postgres::Socket;
use tokio_postgres::config::SslMode;
use tokio_postgres::tls::{MakeTlsConnect, TlsConnect};

use super::host_names::is_for_host;

pub(super) const KEYS: [&str; 4] = ["sslmode", "sslrootcert", "sslcert", "sslkey"];
/// Each stands in for the key in its place.
const VARIABLES: [&str; 4] = ["PGSSLMODE", "PGSSLROOTCERT", "PGSSLCERT", "PGSSLKEY"];

/// A client's certificate, those that signed it, and its key.
type Identity = (Vec<X509>, PKey<Private>);

struct Trust {
    roots: Vec<X509>,
    checks_name: bool,
    /// The roots are the system's, so the web's rules hold.
    is_public: bool,
}

#[derive(Clone)]
pub(super) struct Tls {
    /// In order, until one connects.
    pub attempts: &'static [SslMode],
    /// `None` if there will be no handshake.
    connector: Option<SslConnector>,
    /// If the host's name is checked: whether by the web's rules.
    name_check: Option<bool>,
    /// What was set.
    pub variables: Vec<(&'static str, String)>,
}

impl Tls {
    pub fn none() -> Tls {
        Tls { attempts: &[SslMode::Disable], connector: None, name_check: None, variables: Vec::new() }
    }

    /// On a Unix socket the settings are ignored.
    pub fn new(mut settings: HashMap<&str, String>, is_over_tcp: bool) -> Result<Tls, String> {
        let values: [Option<String>; 4] = std::array::from_fn(|index| {
            let value = settings.remove(KEYS[index]).or_else(|| std::env::var(VARIABLES[index]).ok());
            value.filter(|value| !value.is_empty())
        });
        let [mode, roots, certificate, key] = values.each_ref().map(Option::as_deref);
        let mode = mode.unwrap_or(if roots == Some("system") { "verify-full" } else { "prefer" });
        let attempts: &[SslMode] = match mode {
            "disable" => return Ok(Tls { variables: vec![(VARIABLES[0], mode.into())], ..Tls::none() }),
            "allow" => &[SslMode::Disable, SslMode::Require],
            "prefer" => &[SslMode::Prefer, SslMode::Disable],
            "require" | "verify-ca" | "verify-full" => &[SslMode::Require],
            _ => return Err("sslmode is disable, allow, prefer, require, verify-ca or verify-full".into()),
        };
        if !is_over_tcp {
            return Ok(Tls::none());
        }
        let trust = trust(mode, roots)?;
        let name_check = trust.as_ref().filter(|trust| trust.checks_name).map(|trust| trust.is_public);
        let connector = connector(trust, identity(certificate, key)?);
        let connector = Some(connector.map_err(|cause| format!("TLS cannot be set up: {cause}"))?);
        let variables = VARIABLES.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?)));
        Ok(Tls { attempts, connector, name_check, variables: variables.collect() })
    }
}

/// `None` if any certificate will do.
fn trust(mode: &str, roots: Option<&str>) -> Result<Option<Trust>, String> {
    let checks_name = mode == "verify-full";
    if roots == Some("system") {
        if !checks_name {
            return Err(format!("sslrootcert=system needs sslmode=verify-full, and not {mode}"));
        }
        // OpenSSL knows only where the builder's system keeps them.
        let roots = rustls_native_certs::load_native_certs().certs;
        let roots = roots.iter().filter_map(|root| X509::from_der(root).ok()).collect();
        return Ok(Some(Trust { roots, checks_name, is_public: true }));
    }
    let path = file(roots, "root.crt");
    match (path.exists(), mode.starts_with("verify")) {
        (true, _) => Ok(Some(Trust { roots: certificates(&path)?, checks_name, is_public: false })),
        (false, true) => Err(format!(
            "sslmode={mode} needs root certificates, and there is no {}; name their file with sslrootcert=FILE, \
             or trust this machine's with sslrootcert=system",
            path.display()
        )),
        (false, false) => {
            if roots.is_some() {
                tracing::warn!("there is no {}, so Postgres's certificate is not checked", path.display());
            }
            Ok(None)
        }
    }
}

fn identity(certificate: Option<&str>, key: Option<&str>) -> Result<Option<Identity>, String> {
    let (path, key) = (file(certificate, "postgresql.crt"), file(key, "postgresql.key"));
    if !path.exists() {
        return Ok(None);
    }
    let (chain, unusable) =
        (certificates(&path)?, format!("{} must be a PEM key without a passphrase", key.display()));
    let bytes = std::fs::read(&key).map_err(|cause| format!("{unusable}: {cause}"))?;
    // Without a callback, OpenSSL would ask the terminal for a passphrase.
    let private = PKey::private_key_from_pem_callback(&bytes, |_| Ok(0)).or(Err(unusable))?;
    if !chain[0].public_key().is_ok_and(|public| public.public_eq(&private)) {
        return Err("sslcert must be a certificate for sslkey".into());
    }
    Ok(Some((chain, private)))
}

fn file(given: Option<&str>, usual: &str) -> PathBuf {
    given.map_or_else(
        || std::env::home_dir().unwrap_or_default().join(".postgresql").join(usual),
        PathBuf::from,
    )
}

fn certificates(path: &Path) -> Result<Vec<X509>, String> {
    let bytes = std::fs::read(path).map_err(|cause| format!("{} cannot be read: {cause}", path.display()))?;
    let found = X509::stack_from_pem(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
    found.ok().filter(|found| !found.is_empty()).ok_or_else(|| {
        format!("{} must hold certificates as PEM, which begin -----BEGIN CERTIFICATE-----", path.display())
    })
}

fn connector(trust: Option<Trust>, identity: Option<Identity>) -> Result<SslConnector, ErrorStack> {
    let (mut builder, mut roots) =
        (SslConnector::builder(SslMethod::tls_client())?, X509StoreBuilder::new()?);
    builder.set_min_proto_version(Some(SslVersion::TLS1_2))?;
    postgres_openssl::set_postgresql_alpn(&mut builder)?;
    builder.set_verify(if trust.is_some() { SslVerifyMode::PEER } else { SslVerifyMode::NONE });
    for root in trust.into_iter().flat_map(|trust| trust.roots) {
        roots.add_cert(root)?;
    }
    // Any certificate in the file is trusted, whoever signed it.
    roots.set_flags(X509VerifyFlags::PARTIAL_CHAIN)?;
    // In place of the system's roots, which the builder has loaded.
    builder.set_cert_store(roots.build());
    if let Some((mut chain, key)) = identity {
        builder.set_certificate(&chain.remove(0))?;
        builder.set_private_key(&key)?;
        chain.into_iter().try_for_each(|signer| builder.add_extra_chain_cert(signer))?;
    }
    Ok(builder.build())
}

impl MakeTlsConnect<Socket> for Tls {
    type Stream = TlsStream<Socket>;
    type TlsConnect = Handshake;
    type Error = Infallible;

    /// This is asked even where there will be no handshake.
    fn make_tls_connect(&mut self, host: &str) -> Result<Handshake, Infallible> {
        Ok(Handshake { tls: self.clone(), host: host.into() })
    }
}

pub(super) struct Handshake {
    tls: Tls,
    host: String,
}

impl TlsConnect<Socket> for Handshake {
    type Stream = TlsStream<Socket>;
    type Error = Box<dyn std::error::Error + Send + Sync>;
    type Future = BoxFuture<'static, Result<Self::Stream, Self::Error>>;

    fn connect(self, socket: Socket) -> Self::Future {
        let Handshake { tls: Tls { connector, name_check, .. }, host } = self;
        Box::pin(async move {
            let mut session = connector.ok_or("TLS is off")?.configure()?.verify_hostname(false);
            // OpenSSL's own error buries the reason among its source files' names.
            let refusal = Arc::new(OnceLock::new());
            let (reason, expected) = (refusal.clone(), host.clone());
            if session.verify_mode() == SslVerifyMode::PEER {
                session.set_verify_callback(SslVerifyMode::PEER, move |is_trusted, check| {
                    let own = check.chain().and_then(|chain| chain.get(0));
                    let is_named =
                        |has_web_rules| own.is_some_and(|own| is_for_host(own, &expected, has_web_rules));
                    if !is_trusted {
                        reason.get_or_init(|| check.error().to_string());
                    } else if !name_check.is_none_or(is_named) {
                        reason.get_or_init(|| format!("it is not for {expected}"));
                    }
                    reason.get().is_none()
                });
            }
            let connected = TlsConnector::new(session, &host).connect(socket).await;
            connected.map_err(|error| {
                refusal.get().map_or(error, |reason| format!("invalid peer certificate: {reason}").into())
            })
        })
    }
}

impl fmt::Debug for Tls {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.variables.fmt(formatter)
    }
}
