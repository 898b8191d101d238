//! No token, sign-in, link or password can be read from the database or from a log.

use arena_tournaments::sha256;

use super::site::{PASSWORD, Person, Site};
use crate::support::socket::Socket;

/// Returns the dump.
pub fn assert_none_is_kept(site: &Site) -> String {
    let dump = site.shell.postgres("data", "pg_dump", &[]);
    assert!(site.shell.read("serve.log").contains("route=\"/setup/{setup}\""), "requests are logged");
    let mut sought = Vec::new();
    for secret in
        site.secrets.borrow().iter().map(|secret| secret.trim_start_matches("arena_")).chain([PASSWORD])
    {
        // A dump gives a column of bytes in hexadecimal.
        sought.extend([secret.to_owned(), secret.bytes().map(|byte| format!("{byte:02x}")).collect()]);
    }
    site.shell.write("dump.sql", &dump);
    site.shell.write("sought", sought.join("\n"));
    // The greeting has the set-up link, which shows that the search finds what is there.
    let holders = site.shell.run("grep", "-lFf sought dump.sql serve.log data/postgres.log greeting");
    assert_eq!(holders, "greeting");
    dump
}

#[test]
fn each_kind_of_secret_is_stored_as_a_hash_and_is_never_logged() {
    let (site, visitor) = (Site::start(), Person::default());
    site.ask(&visitor, "GET", &format!("/setup/{}", site.setup), "");
    assert!(assert_none_is_kept(&site).contains(&sha256(site.setup.as_bytes())));

    let (admin, guest) = (site.first_admin(), site.guest());
    let invitation = site.ask(&admin, "POST", "/admin", "do=invite").secret.unwrap();
    let ada = site.register(&format!("/join/{invitation}"), "ada");
    let link = site.ask(&admin, "POST", "/admin/users", "name=ada").secret.unwrap();
    let printed = site.shell.token_of("ada");
    site.secrets.borrow_mut().insert(printed.clone());
    let mut socket = Socket::open(&site.address, "/live/lobby?tab=1", &guest.cookie).unwrap();
    socket.receive().unwrap();

    // Each is used, and also sent where it does not belong.
    let sessions = [&admin, &guest, &ada].map(|person| person.cookie.replace("arena_session=", ""));
    let live = [&sessions[..], &[ada.token.clone().unwrap(), printed, invitation, link]].concat();
    for secret in &live {
        let bearer =
            Person { token: Some(secret.clone()), cookie: format!("arena_session={secret}"), ..ada.clone() };
        for path in ["/api/v1/me", "/account", "/password/S", "/join/S", "/S", "/api/v1/bots?limit=S"] {
            site.ask(&bearer, "GET", &path.replace('S', secret), "");
        }
        site.ask(&visitor, "POST", "/sign-in", &format!("name=ada&password={secret}"));
        site.ask(&visitor, "POST", "/sign-in", &format!("name={secret}&password={PASSWORD}"));
        site.ask(
            &visitor,
            "POST",
            "/api/v1/tokens",
            &format!(r#"{{"password": "{PASSWORD}", "name": ["{secret}"]}}"#),
        );
    }
    let dump = assert_none_is_kept(&site);
    assert!(live.iter().all(|secret| dump.contains(&sha256(secret.as_bytes()))));
    assert_eq!(dump.matches("$argon2id$").count(), 2);
}
