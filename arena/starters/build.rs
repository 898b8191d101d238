fn main() {
    // These folders are embedded.
    for folder in
        ["sdk/templates", "sdk/rust/src", "sdk/c/include", "sdk/assemblyscript/assembly", "arena/rules/src"]
    {
        println!("cargo::rerun-if-changed=../../{folder}");
    }
}
