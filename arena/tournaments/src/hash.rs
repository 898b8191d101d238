use sha2::{Digest, Sha256};

/// The hash by which a module or a file is known, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}
