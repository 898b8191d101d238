//! Folders that are compiled into the binary.

use include_dir::Dir;

/// The path and the text of each file, at any depth.
pub fn texts(folder: &'static Dir<'static>) -> Vec<(&'static str, &'static str)> {
    let own = folder
        .files()
        .filter_map(|file| Some((file.path().to_str()?, std::str::from_utf8(file.contents()).ok()?)));
    own.chain(folder.dirs().flat_map(texts)).collect()
}
