//! Lists that the API gives a page at a time.

use serde_json::Value;

use super::api::ClientError;

/// The items under `field` of a list's pages, from the one at `path`. A page is fetched when it is reached.
pub fn items(
    path: String,
    field: &str,
    get: impl Fn(&str) -> Result<Value, ClientError>,
) -> impl Iterator<Item = Result<Value, ClientError>> {
    let mut next = Some(path);
    let pages = std::iter::from_fn(move || match get(&next.take()?) {
        Ok(mut page) => {
            next = page["next"].as_str().and_then(|next| next.strip_prefix("/api/v1/")).map(str::to_owned);
            let items = page[field].as_array_mut().map(std::mem::take).unwrap_or_default();
            Some(items.into_iter().map(Ok).collect())
        }
        Err(error) => Some(vec![Err(error)]),
    });
    pages.flatten()
}
