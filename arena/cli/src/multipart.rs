use anyhow::{Result, anyhow};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// A body of type multipart/form-data. Names are percent-encoded, which the arena's server undoes.
pub struct Multipart {
    boundary: String,
    parts: Vec<u8>,
}

impl Multipart {
    pub fn new() -> Result<Multipart> {
        Ok(Multipart { boundary: unique_word()?, parts: Vec::new() })
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        let name = utf8_percent_encode(name, NON_ALPHANUMERIC);
        let head = format!("--{}\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n", self.boundary);
        self.parts.extend([head.as_bytes(), bytes, b"\r\n"].concat());
    }

    /// The content type, and the body.
    pub fn finish(mut self) -> (String, Vec<u8>) {
        self.parts.extend(format!("--{}--\r\n", self.boundary).bytes());
        (format!("multipart/form-data; boundary={}", self.boundary), self.parts)
    }
}

pub fn unique_word() -> Result<String> {
    let random = getrandom::u64().map_err(|error| anyhow!("the system gives no random numbers: {error}"))?;
    Ok(format!("arena-{random:016x}"))
}
