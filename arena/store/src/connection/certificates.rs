//! Whether to trust a server's certificate. rustls's own check is made for the web, and refuses what the Postgres
//! manual tells people to make: certificates that are self-signed, of version 1, or named only by their common name.

use std::net::IpAddr;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, ServerName, SignatureVerificationAlgorithm, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{AnyRef, Decode, Encode};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{BasicConstraints, NameConstraints, SubjectAltName};
use x509_cert::spki::AlgorithmIdentifierOwned;
use x509_cert::{Certificate, TbsCertificate, Version};

#[derive(Debug)]
pub(super) struct Trust {
    pub roots: Vec<CertificateDer<'static>>,
    pub checks_name: bool,
    /// The roots are the system's, so the web's rules hold.
    pub is_public: bool,
}

#[derive(Debug)]
pub(super) struct Verifier {
    trust: Option<Trust>,
    anchors: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    /// Without `trust`, any certificate will do.
    pub fn new(trust: Option<Trust>, algorithms: WebPkiSupportedAlgorithms) -> Verifier {
        let mut anchors = RootCertStore::empty();
        anchors.add_parsable_certificates(trust.iter().flat_map(|trust| trust.roots.clone()));
        Verifier { trust, anchors, algorithms }
    }

    /// A certificate of version 1 counts only if one of the roots has signed it itself.
    fn has_signed(&self, root: &CertificateDer<'_>, leaf: &Certificate) -> bool {
        let (Ok(root), Ok(signed)) = (read(root), leaf.tbs_certificate.to_der()) else { return false };
        let root = root.tbs_certificate;
        let is_authority = matches!(root.get::<BasicConstraints>(), Ok(Some((_, limits))) if limits.ca);
        let all = self.algorithms.all.iter().copied();
        let fitting = all.filter(|one| is_named(&leaf.signature_algorithm, &one.signature_alg_id()));
        (is_authority || root.version == Version::V1)
            && matches!(root.get::<NameConstraints>(), Ok(None))
            && root.subject == leaf.tbs_certificate.issuer
            && is_signature_of(&root, fitting, &signed, leaf.signature.raw_bytes())
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(trust) = &self.trust else { return Ok(ServerCertVerified::assertion()) };
        let whole = read(leaf)?;
        let details = &whole.tbs_certificate;
        let is_old = details.version == Version::V1 && !trust.is_public;
        if trust.roots.contains(leaf)
            || (is_old && trust.roots.iter().any(|root| self.has_signed(root, &whole)))
        {
            check_dates(details, now)?;
        } else if is_old || details.issuer == details.subject {
            return Err(CertificateError::UnknownIssuer.into());
        } else {
            let parsed = ParsedCertificate::try_from(leaf)?;
            verify_server_cert_signed_by_trust_anchor(
                &parsed,
                &self.anchors,
                chain,
                now,
                self.algorithms.all,
            )?;
        }
        if trust.is_public {
            verify_server_name(&ParsedCertificate::try_from(leaf)?, host)?;
        } else if trust.checks_name {
            check_name(details, host)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let of_scheme = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signed.scheme);
        let fitting = of_scheme.flat_map(|(_, algorithms)| algorithms.iter().copied());
        match is_signature_of(&read(leaf)?.tbs_certificate, fitting, message, signed.signature()) {
            true => Ok(HandshakeSignatureValid::assertion()),
            false => Err(CertificateError::BadSignature.into()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = read(leaf)?.tbs_certificate.subject_public_key_info.to_der();
        let key = key.map_err(|_| CertificateError::BadEncoding)?;
        verify_tls13_signature_with_raw_key(message, &key.into(), signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn read(certificate: &CertificateDer<'_>) -> Result<Certificate, CertificateError> {
    Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)
}

/// rustls names an algorithm by the contents of its identifier.
fn is_named(algorithm: &AlgorithmIdentifierOwned, contents: &[u8]) -> bool {
    algorithm.to_der().is_ok_and(|der| AnyRef::from_der(&der).is_ok_and(|any| any.value() == contents))
}

fn is_signature_of(
    signer: &TbsCertificate,
    mut algorithms: impl Iterator<Item = &'static dyn SignatureVerificationAlgorithm>,
    message: &[u8],
    signature: &[u8],
) -> bool {
    let key = &signer.subject_public_key_info;
    algorithms.any(|algorithm| {
        is_named(&key.algorithm, &algorithm.public_key_alg_id())
            && algorithm.verify_signature(key.subject_public_key.raw_bytes(), message, signature).is_ok()
    })
}

fn check_dates(certificate: &TbsCertificate, now: UnixTime) -> Result<(), CertificateError> {
    let validity = certificate.validity;
    match now.as_secs() {
        now if now < validity.not_before.to_unix_duration().as_secs() => Err(CertificateError::NotValidYet),
        now if now > validity.not_after.to_unix_duration().as_secs() => Err(CertificateError::Expired),
        _ => Ok(()),
    }
}

/// The common name counts only where there is no alternative name of the host's kind.
fn check_name(certificate: &TbsCertificate, host: &ServerName<'_>) -> Result<(), CertificateError> {
    let (text, is_address) = (host.to_str(), matches!(host, ServerName::IpAddress(_)));
    let alternatives = certificate.get::<SubjectAltName>().map_err(|_| CertificateError::BadEncoding)?;
    let (mut names, mut addresses) = (Vec::new(), Vec::new());
    for alternative in alternatives.into_iter().flat_map(|(_, all)| all.0) {
        match alternative {
            GeneralName::DnsName(name) => names.push(name.to_string()),
            GeneralName::IpAddress(bytes) => addresses.extend(address(bytes.as_bytes())),
            _ => {}
        }
    }
    if if is_address { addresses.is_empty() } else { names.is_empty() } {
        let mut subject = certificate.subject.0.iter().flat_map(|part| part.0.iter());
        let common = subject.find(|attribute| attribute.oid == COMMON_NAME);
        names.extend(common.map(|name| String::from_utf8_lossy(name.value.value()).into_owned()));
    }
    names.extend(addresses.iter().map(IpAddr::to_string));
    match names.iter().any(|name| covers(name, &text)) {
        true => Ok(()),
        false => {
            Err(CertificateError::NotValidForNameContext { expected: host.to_owned(), presented: names })
        }
    }
}

fn address(bytes: &[u8]) -> Option<IpAddr> {
    <[u8; 4]>::try_from(bytes).map(IpAddr::from).or(<[u8; 16]>::try_from(bytes).map(IpAddr::from)).ok()
}

/// A star stands for one label.
fn covers(name: &str, host: &str) -> bool {
    match (name.strip_prefix("*."), host.split_once('.')) {
        (Some(domain), Some((_, of_host))) => domain.eq_ignore_ascii_case(of_host),
        _ => name.eq_ignore_ascii_case(host),
    }
}

#[test]
fn a_star_covers_one_label() {
    let hosts = ["DB.example.org", "a.db.example.org", "example.org", "db.example.org.uk"];
    assert_eq!(hosts.map(|host| covers("*.example.org", host)), [true, false, false, false]);
}
