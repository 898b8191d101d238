//! Why a file is no bot.

use arena_players::HostFault;

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModuleError {
    #[error(
        "this is {0}, not a WebAssembly module. Compile the bot to a .wasm file, as its README says; on your own machine, exec:PATH runs a native engine"
    )]
    NotWasm(&'static str),
    #[error(
        "the module, with its data files, is larger than the limit of {} MiB. Build it in release mode, without debug information",
        .limit >> 20
    )]
    TooLarge { limit: usize },
    #[error(
        "the module is damaged, or uses something that the arena does not offer: {0}. Build it again, within sdk/interface.md"
    )]
    Invalid(String),
    #[error("the module takes more than {0} to compile. Make it smaller, or split its largest functions")]
    HardToCompile(String),
    #[error(
        "the module does not export `{0}`. Name your bot in the SDK's `export_bot!` (Rust), `ARENA_EXPORT_BOT` (C) or `exportBot` (AssemblyScript); a Gomocup or NBoard engine exports `_start` instead"
    )]
    MissingExport(&'static str),
    #[error(
        "the module exports `{0}`, from an interface that this arena does not know. Upgrade the arena, or build on version 1"
    )]
    UnknownInterface(String),
    #[error("the module imports {names}, which the arena does not offer. {cure}")]
    UnknownImports { names: String, cure: &'static str },
    #[error("`{name}` is {found} in the module, but must be {expected}. See sdk/interface.md")]
    WrongType { name: String, expected: String, found: String },
    #[error(
        "`{0}` cannot be a data file's name; use a path of up to 255 bytes, without `..`, that is not also a folder's"
    )]
    FileName(String),
    #[error("a bot may bring {} data files; put the small ones together", limits::FILES)]
    TooManyFiles,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Module(#[from] ModuleError),
    #[error("cannot compile a bot: {0}")]
    Host(#[from] HostFault),
}

impl ModuleError {
    pub(crate) fn invalid(cause: impl ToString) -> ModuleError {
        ModuleError::Invalid(printable(&cause.to_string()))
    }

    /// Looks only at a file's length and its first bytes.
    pub fn unless_wasm(bytes: &[u8], limit: usize) -> Result<(), ModuleError> {
        let kind = match bytes {
            _ if bytes.len() > limit => return Err(ModuleError::TooLarge { limit }),
            [0, b'a', b's', b'm', _, _, 1, 0, ..] => "a WebAssembly component",
            [0, b'a', b's', b'm', ..] => return Ok(()),
            [] => "an empty file",
            [0x7f, b'E', b'L', b'F', ..] | [b'M', b'Z', ..] | [0xcf, 0xfa, 0xed, 0xfe, ..] => {
                "a native program"
            }
            [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => "a compressed archive",
            _ if str::from_utf8(bytes).is_ok() => "a text file",
            _ => "some other kind of file",
        };
        Err(ModuleError::NotWasm(kind))
    }
}

/// Names inside a module are its author's text: keep them short, and free of control characters.
pub(crate) fn printable(text: &str) -> String {
    text.chars().take(300).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
