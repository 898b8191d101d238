//! Whether a certificate is for the host. Like libpq, we leave all else to OpenSSL but not this, since OpenSSL never
//! looks for an address in the common name.

use std::net::IpAddr;

use openssl::nid::Nid;
use openssl::x509::X509Ref;

/// The common name counts only where there is no alternative name of the host's kind, and never with the web's rules.
pub(super) fn is_for_host(certificate: &X509Ref, host: &str, has_web_rules: bool) -> bool {
    let alternatives = certificate.subject_alt_names();
    let alternatives = || alternatives.iter().flatten();
    let mut names: Vec<_> = alternatives().filter_map(|name| name.dnsname()).map(str::to_owned).collect();
    let addresses: Vec<_> = alternatives().filter_map(|name| address(name.ipaddress()?)).collect();
    let host_address = host.parse::<IpAddr>().ok();
    match host_address {
        Some(wanted) if has_web_rules || addresses.contains(&wanted) => return addresses.contains(&wanted),
        Some(_) if !addresses.is_empty() => {}
        None if has_web_rules || !names.is_empty() => {}
        _ => {
            let common = certificate.subject_name().entries_by_nid(Nid::COMMONNAME).next();
            names.extend(common.map(|name| String::from_utf8_lossy(name.data().as_slice()).into_owned()));
        }
    }
    // On the web a host may be written in full, with a dot at its end.
    let host = host.strip_suffix('.').filter(|_| has_web_rules).unwrap_or(host);
    names.iter().any(|name| covers(name, host))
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

#[test]
fn the_common_name_stands_in_only_for_a_missing_kind_of_name() {
    use openssl::x509::extension::SubjectAlternativeName;
    use openssl::x509::{X509, X509Name};

    let certificate = |common: &str, dns: Option<&str>| {
        let (mut builder, mut subject) = (X509::builder().unwrap(), X509Name::builder().unwrap());
        subject.append_entry_by_nid(Nid::COMMONNAME, common).unwrap();
        builder.set_subject_name(&subject.build()).unwrap();
        if let Some(dns) = dns {
            let names = SubjectAlternativeName::new().dns(dns).build(&builder.x509v3_context(None, None));
            builder.append_extension(names.unwrap()).unwrap();
        }
        builder.build()
    };
    for (common, dns, host, by_libpq_and_web) in [
        ("db", None, "db", [true, false]),
        ("db", None, "other", [false, false]),
        ("db", Some("other"), "db", [false, false]),
        ("other", Some("db"), "db", [true, true]),
        ("other", Some("db"), "db.", [false, true]),
        ("127.0.0.1", Some("db"), "127.0.0.1", [true, false]),
        ("127.0.0.1", None, "127.0.0.2", [false, false]),
    ] {
        let found = [false, true].map(|is_web| is_for_host(&certificate(common, dns), host, is_web));
        assert_eq!(found, by_libpq_and_web, "{common} {dns:?} {host}");
    }
}
