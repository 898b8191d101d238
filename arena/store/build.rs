fn main() {
    // Without this, a new migration is not embedded until something else changes.
    println!("cargo::rerun-if-changed=../../migrations");
}
