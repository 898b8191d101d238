//! Cutting `pg_restore`'s script into what Postgres takes: statements, and the rows of each `COPY`.

use std::io::{self, BufRead, ErrorKind};

use tokio::sync::mpsc::{self, Receiver, Sender};

const BATCH_BYTES: usize = 256 << 10;

pub(super) enum Piece {
    Statements(String),
    /// With its rows, some whole ones at a time.
    Copy(String, Receiver<Vec<u8>>),
}

/// Until the script ends, or `take` says no. `settings` are those that the server has.
pub(super) fn read(
    mut script: impl BufRead,
    settings: &[String],
    take: impl Fn(Piece) -> bool,
) -> io::Result<()> {
    let (mut statements, mut line, mut is_preamble) = (String::new(), String::new(), true);
    while script.read_line(&mut line)? > 0 {
        is_preamble &= !line.starts_with("CREATE ");
        // A later pg_restore turns off timeouts that an earlier server does not have.
        let setting =
            line.strip_prefix("SET ").and_then(|rest| rest.split_once(" = ")).filter(|_| is_preamble);
        let is_unknown = setting.is_some_and(|(name, _)| settings.iter().all(|known| known != name));
        let is_for_psql = line.starts_with("\\restrict ") || line.starts_with("\\unrestrict ");
        if line.starts_with("COPY ") && line.ends_with(" FROM stdin;\n") {
            let (sender, rows) = mpsc::channel(4);
            let pieces =
                [Piece::Statements(std::mem::take(&mut statements)), Piece::Copy(line.clone(), rows)];
            if !pieces.into_iter().all(&take) {
                return Ok(());
            }
            read_rows(&mut script, sender)?;
        } else if !is_unknown && !is_for_psql {
            statements += &line;
        }
        line.clear();
    }
    take(Piece::Statements(statements));
    Ok(())
}

fn read_rows(script: &mut impl BufRead, sender: Sender<Vec<u8>>) -> io::Result<()> {
    let send = |batch| sender.blocking_send(batch).map_err(|_| io::Error::from(ErrorKind::BrokenPipe));
    let mut batch = Vec::new();
    loop {
        let start = batch.len();
        if script.read_until(b'\n', &mut batch)? == 0 {
            return Err(io::Error::new(ErrorKind::UnexpectedEof, "the backup ends in the middle of a table"));
        }
        if batch[start..] == *b"\\.\n" {
            batch.truncate(start);
            return send(batch);
        }
        if batch.len() >= BATCH_BYTES {
            send(std::mem::take(&mut batch))?;
        }
    }
}
