//! Bodies of type multipart/form-data, read whole within a limit.

use actix_multipart::Multipart;
use arena_tournaments::sha256;
use futures_util::TryStreamExt;
use percent_encoding::percent_decode_str;

use crate::shared::error::{Result, WebError};

const MAX_FIELDS: usize = 2000;
/// Of a field and its file together.
const MAX_NAME_BYTES: usize = 4096;

#[derive(Default)]
pub struct FormData {
    fields: Vec<Field>,
}

struct Field {
    /// It may come percent-encoded, so that any path can be one.
    name: String,
    /// Empty unless a file was sent.
    file_name: String,
    bytes: Vec<u8>,
}

impl FormData {
    /// `too_large` is the message for a body past `max_bytes`.
    pub async fn read(
        &mut self,
        mut body: Multipart,
        max_bytes: usize,
        too_large: impl ToString,
    ) -> Result<()> {
        let unreadable = |error| {
            WebError::bad_request(format!("send multipart/form-data, as `curl -F` does ({error})"))
                .translated_as("bad-body")
        };
        let (fields, mut room) = (&mut self.fields, max_bytes);
        while let Some(mut field) = body.try_next().await.map_err(unreadable)? {
            let name = percent_decode_str(field.name().unwrap_or_default()).decode_utf8_lossy().into_owned();
            let file_name = field.content_disposition().and_then(|header| header.get_filename());
            let file_name = file_name.unwrap_or_default().to_owned();
            if name.len() + file_name.len() > MAX_NAME_BYTES {
                let cause = format!("the names of a field and its file may have {MAX_NAME_BYTES} bytes");
                return Err(WebError::too_large(cause));
            }
            let mut bytes = Vec::new();
            while let Some(chunk) = field.try_next().await.map_err(unreadable)? {
                room = room
                    .checked_sub(chunk.len())
                    .ok_or_else(|| WebError::too_large(too_large.to_string()))?;
                bytes.extend_from_slice(&chunk);
            }
            fields.push(Field { name, file_name, bytes });
            if fields.len() > MAX_FIELDS {
                return Err(WebError::too_large(format!("a form may have {MAX_FIELDS} fields")));
            }
        }
        Ok(())
    }

    /// Equal for forms whose fields have the same names and bytes, in any order.
    pub fn digest(&self) -> String {
        let hashes = |field: &Field| sha256(field.name.as_bytes()) + &sha256(&field.bytes);
        let mut all: Vec<_> = self.fields.iter().map(hashes).collect();
        all.sort_unstable();
        sha256(all.concat().as_bytes())
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        self.fields
            .iter()
            .filter(|field| field.name == name)
            .map(|field| String::from_utf8_lossy(&field.bytes).into_owned())
            .collect()
    }

    pub fn take(&mut self, name: &str) -> Result<Vec<u8>> {
        let index = self.fields.iter().position(|field| field.name == name);
        let missing =
            || WebError::invalid(format!("the form has no field `{name}`; with curl, add -F '{name}=@FILE'"));
        Ok(self.fields.swap_remove(index.ok_or_else(missing)?).bytes)
    }

    /// Each file in the fields of this name, by its own name.
    pub fn take_files(&mut self, name: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
        let files =
            self.fields.extract_if(.., move |field| field.name == name && !field.file_name.is_empty());
        files.map(|field| (field.file_name, field.bytes))
    }
}
