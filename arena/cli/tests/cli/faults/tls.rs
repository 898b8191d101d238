//! TLS to a real Postgres. Whatever DATABASE_URL says, the arena must fare as `psql` does with it.

use std::collections::HashSet;
use std::fs;
use std::net::TcpListener;

use arena_store::Database;
use rustix::process::Signal;

use super::postgres::Postgres;
use crate::support::{Shell, succeeded};

const MODES: [&str; 6] = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];

/// `forger` has the authority's name and another key. `old` and `own` are made as the Postgres manual shows.
const CERTIFICATES: &str = r#"
    set -e
    umask 077
    new() { openssl req -new -nodes -newkey rsa:2048 -keyout "$1.key" -subj "/CN=$2" -out "$1.$3" $4; }
    sign() { openssl x509 -req -in "$1.csr" -CA "$2.crt" -CAkey "$2.key" -set_serial 7 -out "$1.crt" -days $3; }
    new authority Authority crt -x509; new forger Authority crt -x509; new own localhost crt -x509
    echo 'subjectAltName = IP:127.0.0.1, DNS:db.example' > names
    echo 'basicConstraints = CA:TRUE' > middle.names
    new middle Middle csr; sign middle authority '2 -extfile middle.names'
    new modern localhost csr; sign modern middle '2 -extfile names'; cat middle.crt >> modern.crt
    new old localhost csr; sign old authority 2
    cp old.csr expired.csr; cp old.key expired.key; sign expired authority -1
    new client arena csr; sign client authority '2 -extfile names'
"#;

fn postgres_with_certificates() -> Postgres {
    let mut postgres = Postgres::create();
    succeeded(postgres.command("sh").args(["-c", CERTIFICATES]).output().unwrap());
    postgres.port = Some(TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
    postgres
}

/// `admits` is a line of pg_hba.conf, with `%` for the database, user and address.
fn restart(postgres: &mut Postgres, certificate: &str, admits: &str, setting: &str) {
    postgres.stop(Signal::INT);
    let line = admits.replace('%', "all all 127.0.0.1/32");
    fs::write(postgres.path("data/pg_hba.conf"), format!("local all all trust\n{line}\n")).unwrap();
    let files = [format!("ssl_cert_file=../{certificate}.crt"), format!("ssl_key_file=../{certificate}.key")];
    postgres.settings = ["ssl=on", &files[0], &files[1], setting].map(String::from).into();
    postgres.start();
}

/// Whether each got a connection, and if so whether it was encrypted: the arena, then psql.
fn outcomes(postgres: &Postgres, runtime: &tokio::runtime::Runtime, url: &str) -> [Option<bool>; 2] {
    let encrypted =
        |whose| format!("SELECT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE {whose}");
    let connection = Database::from_url(url).and_then(|database| runtime.block_on(database.connect()));
    let latest = encrypted("client_addr IS NOT NULL ORDER BY backend_start DESC LIMIT 1");
    let ours = connection.ok().map(|_held| postgres.psql().sql(&latest) == "t");
    let psql =
        postgres.command("psql").args(["-XAtw", url, "-c", &encrypted("pid = pg_backend_pid()")]).output();
    [
        ours,
        Some(psql.unwrap()).filter(|output| output.status.success()).map(|output| succeeded(output) == "t"),
    ]
}

#[test]
fn every_sslmode_fares_as_in_libpq() {
    let (mut postgres, runtime) = (postgres_with_certificates(), tokio::runtime::Runtime::new().unwrap());
    let (port, mut seen) = (postgres.port.unwrap(), HashSet::new());
    for (certificate, root, admits, setting) in [
        ("modern", "authority", "host % trust", "ssl=on"),
        ("old", "authority", "hostssl % trust", "ssl=on"),
        ("old", "authority", "host % trust", "ssl_max_protocol_version=TLSv1.2"),
        ("expired", "authority", "host % trust", "ssl=on"),
        ("own", "own", "host % trust", "ssl=on"),
        ("own", "own", "hostnossl % trust", "ssl=on"),
        ("own", "own", "host % trust", "ssl=off"),
    ] {
        restart(&mut postgres, certificate, admits, setting);
        for (mode, root) in
            MODES.into_iter().flat_map(|mode| [root, "forger", "absent"].map(|root| (mode, root)))
        {
            for host in &["localhost", "127.0.0.1"][..if mode == "verify-full" { 2 } else { 1 }] {
                let url = format!(
                    "postgres://arena@{host}:{port}/postgres?hostaddr=127.0.0.1&sslmode={mode}&sslrootcert={}.crt",
                    postgres.path(root).display()
                );
                let [ours, libpqs] = outcomes(&postgres, &runtime, &url);
                assert_eq!(ours, libpqs, "{certificate}, {admits}, {setting}: {url}");
                seen.insert((mode, ours));
            }
        }
    }
    // Each of the first three modes fails somewhere, and each of the last three both fails and encrypts.
    assert_eq!(seen.len(), 2 + 3 + 3 + 3 * 2, "{seen:?}");
}

#[test]
fn the_command_takes_tls_from_the_url_or_the_environment_and_explains_a_refusal() {
    let (mut postgres, mut shell) = (postgres_with_certificates(), Shell::new());
    restart(&mut postgres, "modern", "hostssl % cert", "ssl_ca_file=../authority.crt");
    let path = |name: &str| postgres.path(name).display().to_string();
    let url = format!("postgres://arena@127.0.0.1:{}/postgres", postgres.port.unwrap());
    let client = format!("sslcert={}&sslkey={}", path("client.crt"), path("client.key"));
    shell
        .variables
        .extend([("HOME", shell.path("").display().to_string()), ("SSL_CERT_FILE", path("authority.crt"))]);
    for (settings, words) in [
        ("sslmode=verify", "sslmode is disable, allow, prefer"),
        ("sslmode=verify-ca", "name their file with sslrootcert=FILE"),
        ("sslmode=require&sslrootcert=system", "needs sslmode=verify-full"),
        (&format!("sslmode=verify-ca&sslrootcert={}", path("names")), "must hold certificates as PEM"),
        (&format!("sslmode=require&sslrootcert={}", path("own.crt")), "Check sslmode and sslrootcert"),
        ("sslmode=require", "requires a valid client certificate"),
    ] {
        shell.variables.push(("DATABASE_URL", format!("{url}?{settings}")));
        shell.refuses("admin token ada", 1, words);
    }
    shell.variables.push(("DATABASE_URL", format!("{url}?sslrootcert=system&{client}")));
    shell.text("admin token ada");
    shell
        .variables
        .extend([("DATABASE_URL", format!("{url}?{client}")), ("PGSSLMODE", "verify-full".into())]);
    shell.refuses("admin token bo", 1, ".postgresql/root.crt");
    shell.write(
        ".postgresql/root.crt",
        fs::read_to_string(path("authority.crt")).unwrap().replace('\n', "\r\n"),
    );
    shell.text("admin token bo");
    assert_eq!(postgres.psql().sql("SELECT count(*) FROM users WHERE name IN ('ada', 'bo')"), "2");
}
