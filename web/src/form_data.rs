//! Bodies of type multipart/form-data, read whole within a limit.

use actix_multipart::Multipart;
use actix_web::http::StatusCode;
use futures_util::TryStreamExt;
use percent_encoding::percent_decode_str;

use crate::error::{Result, WebError};

const MAX_FIELDS: usize = 2000;

#[derive(Default)]
pub struct FormData {
    /// A name may be percent-encoded, so that any path can be one.
    fields: Vec<(String, Vec<u8>)>,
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
            WebError::new(
                StatusCode::BAD_REQUEST,
                format!("send multipart/form-data, as `curl -F` does ({error})"),
            )
        };
        let (fields, mut room) = (&mut self.fields, max_bytes);
        while let Some(mut field) = body.try_next().await.map_err(unreadable)? {
            let name = percent_decode_str(field.name().unwrap_or_default()).decode_utf8_lossy().into_owned();
            let mut bytes = Vec::new();
            while let Some(chunk) = field.try_next().await.map_err(unreadable)? {
                room = room
                    .checked_sub(chunk.len())
                    .ok_or_else(|| WebError::new(StatusCode::PAYLOAD_TOO_LARGE, too_large.to_string()))?;
                bytes.extend_from_slice(&chunk);
            }
            fields.push((name, bytes));
            if fields.len() > MAX_FIELDS {
                return Err(WebError::new(
                    StatusCode::PAYLOAD_TOO_LARGE,
                    format!("a form may have {MAX_FIELDS} fields"),
                ));
            }
        }
        Ok(())
    }

    pub fn texts(&self, name: &str) -> Vec<String> {
        self.fields
            .iter()
            .filter(|(field, _)| field == name)
            .map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned())
            .collect()
    }

    pub fn take(&mut self, name: &str) -> Result<Vec<u8>> {
        let index = self.fields.iter().position(|(field, _)| field == name);
        let missing =
            || WebError::invalid(format!("the form has no field `{name}`; with curl, add -F '{name}=@FILE'"));
        Ok(self.fields.swap_remove(index.ok_or_else(missing)?).1)
    }
}
