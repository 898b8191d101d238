//! A JSON document whose last field, `games`, is printed a game at a time.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;

use super::stdout::write_json;

pub struct GameList {
    out: BufWriter<StdoutLock<'static>>,
    separator: &'static str,
}

impl GameList {
    /// `rest` is an object with the other fields, of which there is at least one.
    pub fn after(rest: &impl Serialize) -> io::Result<GameList> {
        let (mut out, mut head) = (BufWriter::with_capacity(64 << 10, io::stdout().lock()), Vec::new());
        write_json(&mut head, rest)?;
        head.pop();
        head.extend(br#","games":["#);
        out.write_all(&head)?;
        Ok(GameList { out, separator: "" })
    }

    pub fn push(&mut self, game: &impl Serialize) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",").as_bytes())?;
        write_json(&mut self.out, game)
    }

    /// Without this the document stays open, so that a part never passes for the whole.
    pub fn end(mut self) -> io::Result<()> {
        self.out.write_all(b"]}\n")?;
        self.out.flush()
    }
}
