//! The committed header is the one that cbindgen makes from the source.

use std::{env, fs};

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write("include/dizhu.h", &header).unwrap();
    }
    assert_eq!(
        fs::read_to_string("include/dizhu.h").unwrap(),
        String::from_utf8(header).unwrap(),
        "run this test with UPDATE_HEADER=1"
    );
}
