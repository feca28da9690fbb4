//! Runs wasm-bindgen on the module: `glue MODULE FOLDER`. As a library it is always at the version
//! that the module was built with, which its command would have to be installed to match.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: glue MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?.typescript(true);
    Ok(bindgen.remove_name_section(true).omit_default_module_path(true).generate(folder)?)
}
