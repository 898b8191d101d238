//! The configuration file.

use crate::support::{Server, Shell, succeeded};

#[test]
fn a_flag_overrides_a_variable_which_overrides_the_file() {
    let mut shell = Shell::new();
    let file = "\u{feff}DATA = 'kept'\r\npublic_url = 'https://top.test'\r\nlisten = 0\r\n\
        [serve]\r\npublic-url = 'https://file.test/'\r\n[worker]\r\njobs = 3\r\n";
    shell.write("config/arena.toml", file);
    let server = Server::start(shell.command("serve"));
    shell.text("admin token ada");
    assert!(shell.path("config/kept/postgres").exists(), "a path is from the file's folder");

    let site = |shell: &Shell, flags: &str| {
        shell.text(&format!("admin password ada {flags}")).split("/password/").next().unwrap().to_owned()
    };
    for (variable, flags, chosen) in [
        (" ", "", "https://file.test"),
        ("https://variable.test", "", "https://variable.test"),
        ("https://variable.test", "--public-url http://flag.test:81", "http://flag.test:81"),
    ] {
        shell.variables.push(("ARENA_PUBLIC_URL", variable.into()));
        assert_eq!(site(&shell, flags), chosen);
    }

    shell.write("other.toml", "database-url = 'postgres:///arena?host=/nowhere'");
    shell.refuses(
        "admin token ada --config other.toml",
        1,
        "cannot connect to the Postgres database at /nowhere",
    );
    let mut with_folder = shell.command("admin token ada --data config/kept");
    succeeded(with_folder.env("ARENA_CONFIG_FILE", "other.toml").output().unwrap());
    drop(server);
}

#[test]
fn a_mistake_is_named_with_its_line_whichever_command_it_is_for() {
    let shell = Shell::new();
    for (text, words) in [
        ("lisen = 8080", "there is no key `lisen`; did you mean `listen`?"),
        ("port = 8080", "there is no key `port`; there are cache, "),
        ("worker.listen = 8080", "[worker] has no key `listen`"),
        ("[server]", "there is no section [server]"),
        ("jobs = -1", "jobs: write a whole number"),
        ("jobs = [1]", "jobs: write one value"),
        ("demo = 'perhaps'", "demo: write true or false"),
        ("log-level = 'loud'", "log-level: `loud` is not one of error, warn, info, debug"),
        ("LOG_FORMAT = 'text'", "log-format is set twice"),
        ("trusted-proxies = ['::1', 'nginx']", "trusted-proxies: `nginx` is not an address or a range"),
        ("serve.public-url = 'https://a.test/arena'", "public-url: write a scheme and a host"),
        ("memory-budget = 'lots'", "memory-budget: `lots` is not a size"),
        ("data = ''", "data: give a value"),
        ("data = \"C:\\new\"", "data: the value has a control character"),
        ("data = /var/arena", ""),
        ("database-url = 'postgres://a:hunter2@host:port/b'", "database-url: "),
        ("database-url = postgres://a:hunter2@host/b", ""),
    ] {
        shell.write("arena.toml", format!("# Ours\nlog-format = 'JSON'\n{text}\n"));
        for command in ["serve --data data", "worker", "admin backup file --data data"] {
            let said = shell.refuses(
                &format!("{command} --config arena.toml"),
                2,
                &format!("arena.toml: line 3: {words}"),
            );
            assert!(!said.contains("hunter2"), "{said}");
        }
    }
    shell.refuses("worker --config absent.toml", 2, "absent.toml: cannot read this configuration file");
    assert!(!shell.path("data").exists());
}
