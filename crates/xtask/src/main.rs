//! Writes the JavaScript glue and TypeScript types for a compiled wasm module.
//!
//! The `wasm-bindgen` program must match the crate's version exactly. Calling it as a library lets Cargo.lock keep the
//! two in step, and leaves nothing to install.

use anyhow::{Result, bail};
use walrus::{FunctionKind, Module};
use wasm_bindgen_cli_support::Bindgen;

/// How the paths of the functions in `core` that do nothing but panic begin.
const PANICS: [&str; 7] = [
    "panicking::panic",
    "panicking::assert_failed",
    "option::unwrap_failed",
    "option::expect_failed",
    "result::unwrap_failed",
    "slice::index::slice_index_fail",
    "str::slice_error_fail",
];

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, directory] = arguments.as_slice() else {
        bail!("usage: xtask MODULE.wasm OUTPUT_DIRECTORY");
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name("revtrust")
        .web(true)?
        .typescript(true)
        // The default path needs `import.meta`, which a classic script lacks.
        .omit_default_module_path(true)
        .generate_output()?;
    trap_at_once(output.wasm_mut());
    output.emit(directory)
}

/// In wasm a panic traps, and its message goes nowhere. Trapping before the message is made lets wasm-opt drop the
/// code that makes it, which is 10 KB of the download. Stable Rust has no setting for this.
fn trap_at_once(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        if let FunctionKind::Local(local) = &mut function.kind
            && function.name.as_deref().is_some_and(panics)
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// A crate's name may have a hash after it, as in `core[1a2b]::panicking::panic_fmt`.
fn panics(name: &str) -> bool {
    name.split_once("::").is_some_and(|(root, path)| {
        root.split('[').next() == Some("core") && PANICS.iter().any(|start| path.starts_with(start))
    })
}
