//! Writes the JavaScript glue and TypeScript types for a compiled wasm module.
//!
//! The `wasm-bindgen` program must match the crate's version exactly. Calling it as a library lets Cargo.lock keep the
//! two in step, and leaves nothing to install.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, directory] = arguments.as_slice() else {
        bail!("usage: xtask MODULE.wasm OUTPUT_DIRECTORY");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("revtrust")
        .web(true)?
        .typescript(true)
        // The default path needs `import.meta`, which a classic script lacks.
        .omit_default_module_path(true)
        .generate(directory)
}
