//! Decides whether a file is a bot, without running any of it.

use wasmtime::{ExternType, Module, ValType};

use crate::imports::{IMPORTS, MODULE};

pub const MAX_MODULE_BYTES: usize = 32 << 20;
pub(crate) const MAX_TABLE_ELEMENTS: usize = 100_000;

pub(crate) const BUFFER: &str = "arena_v1_buffer";
pub(crate) const START: &str = "arena_v1_start";
pub(crate) const CHOOSE: &str = "arena_v1_choose";
/// Where C and C++ toolchains put their constructors.
pub(crate) const INITIALIZE: &str = "_initialize";
/// Each export's name and type, and whether it is required.
const EXPORTS: [(&str, &str, bool); 5] = [
    (CHOOSE, "(i32) -> (i32)", true),
    (BUFFER, "() -> (i32)", true),
    ("memory", "a memory", true),
    (START, "(i32) -> ()", false),
    (INITIALIZE, "() -> ()", false),
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModuleError {
    #[error(
        "this is {0}, not a WebAssembly module. Use the .wasm file that `cargo build --release --target wasm32-unknown-unknown` makes"
    )]
    NotWasm(&'static str),
    #[error("the module is larger than the limit of {} MiB. Build it in release mode, without debug information", MAX_MODULE_BYTES >> 20)]
    TooLarge,
    #[error(
        "the module is damaged, or uses something that the arena does not offer: {0}. Build it again, within sdk/interface.md"
    )]
    Invalid(String),
    #[error(
        "the module does not export `{0}`. In Rust, add `arena_sdk::export_bot!(YourBot);` to src/lib.rs; for other languages, see sdk/interface.md"
    )]
    MissingExport(&'static str),
    #[error(
        "the module exports `{0}`, from an interface that this arena does not know. Upgrade the arena, or build on version 1"
    )]
    UnknownInterface(String),
    #[error(
        "the module imports `{0}`, which the arena does not offer: a bot has no files, network or system calls. Build for wasm32-unknown-unknown, without libraries that need them"
    )]
    UnknownImport(String),
    #[error("`{name}` is {found} in the module, but must be {expected}. See sdk/interface.md")]
    WrongType { name: &'static str, expected: &'static str, found: String },
}

pub(crate) fn bytes(bytes: &[u8]) -> Result<(), ModuleError> {
    let kind = match bytes {
        _ if bytes.len() > MAX_MODULE_BYTES => return Err(ModuleError::TooLarge),
        [0, b'a', b's', b'm', _, _, 1, 0, ..] => "a WebAssembly component",
        [0, b'a', b's', b'm', ..] => return Ok(()),
        [] => "an empty file",
        [0x7f, b'E', b'L', b'F', ..] | [b'M', b'Z', ..] | [0xcf, 0xfa, 0xed, 0xfe, ..] => "a native program",
        [b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..] => "a compressed archive",
        _ if str::from_utf8(bytes).is_ok() => "a text file",
        _ => "some other kind of file",
    };
    Err(ModuleError::NotWasm(kind))
}

pub(crate) fn interface(module: &Module) -> Result<(), ModuleError> {
    let is_other_version = |name: &&str| name.starts_with("arena_v") && !name.starts_with("arena_v1_");
    if module.get_export(CHOOSE).is_none()
        && let Some(name) = module.exports().map(|export| export.name()).find(is_other_version)
    {
        return Err(ModuleError::UnknownInterface(printable(name)));
    }
    for import in module.imports() {
        let known = IMPORTS.iter().find(|(name, _)| (import.module(), import.name()) == (MODULE, name));
        let unknown =
            || ModuleError::UnknownImport(printable(&format!("{}.{}", import.module(), import.name())));
        let (name, expected) = known.ok_or_else(unknown)?;
        has_type(name, expected, &import.ty())?;
    }
    for (name, expected, required) in EXPORTS {
        match module.get_export(name) {
            Some(found) => has_type(name, expected, &found)?,
            None if required => return Err(ModuleError::MissingExport(name)),
            None => {}
        }
    }
    let needs = module.resources_required();
    if needs.num_tables > 1
        || needs.max_initial_table_size.is_some_and(|size| size > MAX_TABLE_ELEMENTS as u64)
    {
        return Err(ModuleError::Invalid(format!(
            "a bot may have one table, of {MAX_TABLE_ELEMENTS} elements"
        )));
    }
    Ok(())
}

fn has_type(name: &'static str, expected: &'static str, found: &ExternType) -> Result<(), ModuleError> {
    let list = |types: &mut dyn Iterator<Item = ValType>| {
        types.map(|kind| kind.to_string()).collect::<Vec<_>>().join(", ")
    };
    let found = match found {
        ExternType::Func(function) => {
            format!("({}) -> ({})", list(&mut function.params()), list(&mut function.results()))
        }
        ExternType::Memory(_) => "a memory".into(),
        _ => "a global, table or tag".into(),
    };
    if found == expected {
        Ok(())
    } else {
        Err(ModuleError::WrongType { name, expected, found: printable(&found) })
    }
}

/// Names inside a module are its author's text: keep them short, and free of control characters.
pub(crate) fn printable(text: &str) -> String {
    text.chars().take(300).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
