//! The little of the `wasm-bindgen` command that the build uses. scripts/setup compiles it, since
//! the real one brings a web server and a TLS stack, and takes several times as long.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let mut bindgen = Bindgen::new();
    bindgen.omit_default_module_path(false);
    let mut folder = None;
    let mut words = env::args().skip(1);
    while let Some(word) = words.next() {
        match word.as_str() {
            "--version" => {
                println!("wasm-bindgen {}", env!("CARGO_PKG_VERSION"));
                return Ok(());
            }
            "--out-dir" => folder = words.next(),
            "--target=web" => _ = bindgen.web(true)?,
            "--no-typescript" => _ = bindgen.typescript(false),
            "--omit-default-module-path" => _ = bindgen.omit_default_module_path(true),
            flag if flag.starts_with('-') => return Err(format!("unknown flag {flag}").into()),
            file => _ = bindgen.input_path(file),
        }
    }
    Ok(bindgen.generate(folder.ok_or("--out-dir is missing")?)?)
}
