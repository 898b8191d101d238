use crate::about;

/// The tags that are kept as details of a game, each with its key.
pub(super) const ABOUT: [(&str, &str); 6] = [
    ("Event", about::EVENT),
    ("Site", about::PLACE),
    ("Date", about::DATE),
    ("Round", about::ROUND),
    ("BlackElo", about::BLACK_RATING),
    ("WhiteElo", about::WHITE_RATING),
];
