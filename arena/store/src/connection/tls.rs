//! TLS as libpq's `sslmode`, `sslrootcert`, `sslcert` and `sslkey` define it.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::ClientConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_postgres::Socket;
use tokio_postgres::config::SslMode;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::certificates::{Trust, Verifier};

pub(super) const KEYS: [&str; 4] = ["sslmode", "sslrootcert", "sslcert", "sslkey"];
/// Each stands in for the key in its place.
const VARIABLES: [&str; 4] = ["PGSSLMODE", "PGSSLROOTCERT", "PGSSLCERT", "PGSSLKEY"];

type Identity = (Vec<CertificateDer<'static>>, PrivateKeyDer<'static>);

#[derive(Clone)]
pub(super) struct Tls {
    attempts: &'static [SslMode],
    connector: MakeRustlsConnect,
    /// What was set.
    pub variables: Vec<(&'static str, String)>,
}

impl Tls {
    pub fn none() -> Tls {
        let connector = connector(None, None).expect("without files, nothing can be wrong");
        Tls { attempts: &[SslMode::Disable], connector, variables: Vec::new() }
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
        let connector = connector(trust(mode, roots)?, identity(certificate, key)?)?;
        let variables = VARIABLES.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?)));
        Ok(Tls { attempts, connector, variables: variables.collect() })
    }

    /// In order, until one connects.
    pub fn attempts(&self) -> &[SslMode] {
        self.attempts
    }
}

/// `None` if any certificate will do.
fn trust(mode: &str, roots: Option<&str>) -> Result<Option<Trust>, String> {
    let checks_name = mode == "verify-full";
    if roots == Some("system") {
        if !checks_name {
            return Err(format!("sslrootcert=system needs sslmode=verify-full, and not {mode}"));
        }
        let roots = rustls_native_certs::load_native_certs().certs;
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
    let unreadable = |cause| format!("{} must be a PEM key without a passphrase: {cause}", key.display());
    Ok(Some((certificates(&path)?, PrivateKeyDer::from_pem_file(&key).map_err(unreadable)?)))
}

fn file(given: Option<&str>, usual: &str) -> PathBuf {
    given.map_or_else(
        || std::env::home_dir().unwrap_or_default().join(".postgresql").join(usual),
        PathBuf::from,
    )
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    let bytes = std::fs::read(path).map_err(|cause| format!("{} cannot be read: {cause}", path.display()))?;
    let found: Result<Vec<_>, _> =
        CertificateDer::pem_slice_iter(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes)).collect();
    found.ok().filter(|found| !found.is_empty()).ok_or_else(|| {
        format!("{} must hold certificates as PEM, which begin -----BEGIN CERTIFICATE-----", path.display())
    })
}

fn connector(trust: Option<Trust>, identity: Option<Identity>) -> Result<MakeRustlsConnect, String> {
    #[allow(deprecated, reason = "the HTTP client uses this provider too, and one is enough to build")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = Arc::new(Verifier::new(trust, provider.signature_verification_algorithms));
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder =
        builder.map_err(|cause| cause.to_string())?.dangerous().with_custom_certificate_verifier(verifier);
    let mut config = match identity {
        Some((chain, key)) => builder
            .with_client_auth_cert(chain, key)
            .map_err(|cause| format!("sslcert must be an X.509 v3 certificate for sslkey: {cause}"))?,
        None => builder.with_no_client_auth(),
    };
    config.alpn_protocols = vec![b"postgresql".into()];
    Ok(MakeRustlsConnect::new(config))
}

impl MakeTlsConnect<Socket> for Tls {
    type Stream = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream;
    type TlsConnect = <MakeRustlsConnect as MakeTlsConnect<Socket>>::TlsConnect;
    type Error = <MakeRustlsConnect as MakeTlsConnect<Socket>>::Error;

    /// This is asked even where there will be no handshake, and rustls refuses a Unix socket's empty name.
    fn make_tls_connect(&mut self, host: &str) -> Result<Self::TlsConnect, Self::Error> {
        let mut make = |host| MakeTlsConnect::<Socket>::make_tls_connect(&mut self.connector, host);
        make(host).or_else(|_| make("unnamed.invalid"))
    }
}

impl fmt::Debug for Tls {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.variables.fmt(formatter)
    }
}
