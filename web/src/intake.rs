//! Checking uploaded modules, from the form and from the API alike. It is heavy work that strangers can
//! ask for, so it has threads of its own, and each user has one upload in it at a time.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use actix_multipart::Multipart;
use actix_web::http::StatusCode;
use arena_players::HostFault;
use arena_rules::{Game, Variant};
use arena_sandbox::{LoadError, MemoryBudget, ModuleError, Sandbox, with_files};
use arena_store::{Pushed, Refusal, Store, User, checked_name};
use arena_tournaments::{Conditions, Contestant, Priority, game_threads, trial};
use rayon::ThreadPool;
use tokio::sync::{OwnedMutexGuard, OwnedSemaphorePermit, Semaphore, oneshot};

use crate::error::{Result, WebError};
use crate::form_data::FormData;

/// Those that are read or wait for a thread, each of which holds its module in memory.
const UPLOADS_AT_ONCE: usize = 32;
const LONGEST_READ: Duration = Duration::from_secs(600);
const ROOM_FOR_OTHER_FIELDS: usize = 4096;

pub struct Intake {
    sandbox: Sandbox,
    /// That of this server's own worker, if it has one.
    games_memory: Option<MemoryBudget>,
    threads: ThreadPool,
    room: Arc<Semaphore>,
    users: Mutex<HashMap<i64, Weak<tokio::sync::Mutex<()>>>>,
}

/// A user's place in the intake. The work holds it too, since that goes on when a client hangs up.
#[derive(Clone)]
pub(crate) struct Turn {
    _held: Arc<(OwnedMutexGuard<()>, OwnedSemaphorePermit)>,
}

pub(crate) struct Received {
    pub pushed: Pushed,
    pub placements: Vec<i64>,
    pub warnings: Vec<String>,
}

impl Intake {
    pub const THREADS: usize = 2;

    pub fn new(sandbox: Sandbox, games_memory: Option<MemoryBudget>) -> std::io::Result<Intake> {
        let threads = game_threads(Intake::THREADS, Priority::Low).map_err(std::io::Error::other)?;
        let room = Arc::new(Semaphore::new(UPLOADS_AT_ONCE));
        Ok(Intake { sandbox, games_memory, threads, room, users: Mutex::default() })
    }

    pub(crate) fn module_limit(&self) -> usize {
        self.sandbox.limits().module_bytes
    }

    pub(crate) async fn turn(&self, user: &User) -> Result<Turn> {
        let own = {
            let mut users = self.users.lock().unwrap_or_else(PoisonError::into_inner);
            users.retain(|_, lock| lock.strong_count() > 0);
            let own = users.get(&user.id).and_then(Weak::upgrade).unwrap_or_default();
            users.insert(user.id, Arc::downgrade(&own));
            own
        };
        let own = own.lock_owned().await;
        Ok(Turn {
            _held: Arc::new((own, self.room.clone().acquire_owned().await.map_err(WebError::internal)?)),
        })
    }

    /// `form` is left with the fields that were read, so that a refused form can be shown again.
    pub(crate) async fn receive(
        &self,
        store: &Store,
        owner: &User,
        body: Multipart,
        form: &mut FormData,
    ) -> Result<Received> {
        let (turn, limit) = (self.turn(owner).await?, self.module_limit());
        let reading = form.read(body, limit + ROOM_FOR_OTHER_FIELDS, ModuleError::TooLarge { limit });
        let too_slow =
            |_| WebError::new(StatusCode::REQUEST_TIMEOUT, "the upload took too long to arrive; try again");
        tokio::time::timeout(LONGEST_READ, reading).await.map_err(too_slow)??;
        let name = checked_name(&form.texts("name").pop().unwrap_or_default())?;
        let variants = variants(form)?;
        let (module, files) = (form.take("module")?, BTreeMap::from_iter(form.take_files("files")));
        ModuleError::unless_wasm(&module, limit).map_err(WebError::invalid)?;

        let tried = variants.clone();
        let check = move |sandbox: &Sandbox| {
            let module = with_files(module, &files);
            let (bot, mut warnings) = (Contestant::new(sandbox.compile(&module)?), Vec::new());
            for variant in tried {
                let passed = trial::check(&bot, variant)?
                    .map_err(|failed| WebError::invalid(failed).translated_as(FAILED_CHECK))?;
                warnings.extend(passed.warnings);
            }
            Ok((module, warnings))
        };
        let (module, warnings) = self.on_a_thread(&turn, check).await?;
        let (pushed, placements) = store.push_bot(owner, &name, &variants, &module).await?;
        Ok(Received { pushed, placements, warnings })
    }

    /// The module again, if it is a bot. It is not tried: one that cannot play loses its games.
    pub(crate) async fn compile(&self, turn: &Turn, module: Vec<u8>) -> Result<Vec<u8>> {
        self.on_a_thread(turn, move |sandbox| Ok(sandbox.compile(&module).and(Ok(module))?)).await
    }

    /// Refuses a tournament whose games would wait for ever.
    pub(crate) fn check_memory(&self, conditions: &Conditions) -> Result<()> {
        let admitted =
            self.games_memory.as_ref().map(|memory| memory.admits(conditions.most_memory_of_a_game()));
        admitted.unwrap_or(Ok(())).map_err(WebError::invalid)
    }

    async fn on_a_thread<T: Send + 'static>(
        &self,
        turn: &Turn,
        work: impl FnOnce(&Sandbox) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let ((sender, done), sandbox, turn) = (oneshot::channel(), self.sandbox.clone(), turn.clone());
        self.threads.spawn(move || {
            if !sender.is_closed() {
                drop(sender.send(work(&sandbox)));
            }
            drop(turn);
        });
        done.await.map_err(WebError::internal)?
    }
}

/// The key of the refusal whose message is a report of several lines.
pub(crate) const FAILED_CHECK: &str = "failed-check";

fn variants(form: &FormData) -> Result<Vec<Variant>> {
    let games = form
        .texts("game")
        .iter()
        .map(|game| game.parse().map_err(WebError::invalid))
        .collect::<Result<Vec<Game>>>()?;
    if games.is_empty() {
        return Err(Refusal::NoGameChosen.into());
    }
    let size = form.texts("size").pop().filter(|size| !size.trim().is_empty());
    let size = size.map(|size| {
        size.trim().parse().map_err(|_| WebError::invalid("the board's size is a number, such as 20"))
    });
    trial::variants(&games, size.transpose()?).map_err(WebError::invalid)
}

impl From<LoadError> for WebError {
    fn from(error: LoadError) -> WebError {
        match error {
            LoadError::Module(refusal) => WebError::invalid(refusal),
            LoadError::Host(fault) => fault.into(),
        }
    }
}

impl From<HostFault> for WebError {
    fn from(fault: HostFault) -> WebError {
        tracing::warn!("cannot check an upload: {fault}");
        WebError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the arena could not check the module just now; try again shortly",
        )
        .translated_as("cannot-check")
    }
}
