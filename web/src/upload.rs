//! Taking in a bot, from the form and from the API alike.

use actix_multipart::Multipart;
use actix_web::web;
use arena_rules::Game;
use arena_sandbox::{MAX_MODULE_BYTES, ModuleError};
use arena_store::{Pushed, User};
use tokio::sync::Semaphore;

use crate::Site;
use crate::error::{Result, WebError};
use crate::form_data::FormData;

/// Compiling is heavy, so a class that uploads at once has to queue.
static COMPILING: Semaphore = Semaphore::const_new(2);
const ROOM_FOR_OTHER_FIELDS: usize = 4096;

/// `form` is left with the fields that were read, so that a refused form can be shown again.
pub async fn receive(site: &Site, owner: &User, body: Multipart, form: &mut FormData) -> Result<Pushed> {
    form.read(body, MAX_MODULE_BYTES + ROOM_FOR_OTHER_FIELDS, ModuleError::TooLarge).await?;
    let games = form
        .texts("game")
        .iter()
        .map(|game| game.parse::<Game>().map_err(WebError::invalid))
        .collect::<Result<Vec<_>>>()?;
    let module = checked(site, form.take("module")?).await?.map_err(WebError::invalid)?;
    Ok(site.store.push_bot(owner, &form.texts("name").pop().unwrap_or_default(), &games, &module).await?)
}

/// The module again, if it is a bot.
pub async fn checked(site: &Site, module: Vec<u8>) -> Result<std::result::Result<Vec<u8>, ModuleError>> {
    let (turn, sandbox) = (COMPILING.acquire().await.map_err(WebError::internal)?, site.sandbox.clone());
    web::block(move || (sandbox.compile(&module).and(Ok(module)), turn).0).await.map_err(WebError::internal)
}
