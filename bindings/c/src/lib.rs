//! The engine protocol for C: a query in, an answer out. The comments on the functions become those
//! of `include/dizhu.h`.

#![expect(unsafe_code, reason = "C gives and takes raw pointers, and needs unmangled names")]

use std::ffi::{CStr, CString, c_char};
use std::panic::{UnwindSafe, catch_unwind};

use serde_json::json;

/// Answers one query of the engine protocol.
///
/// `query` is a JSON object in UTF-8. It stays the caller's, and is not used after the call.
///
/// The answer is one line of JSON in UTF-8, and never NULL: a failure is an answer with an `error`.
/// It is the caller's, who must give it to `dizhu_free`.
///
/// Any number of threads may call this at once.
///
/// # Safety
///
/// `query` must end with a NUL, or be NULL, which counts as empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dizhu_query(query: *const c_char) -> *mut c_char {
    // SAFETY: the caller promises that a pointer which is not null is to a C string.
    let query = if query.is_null() { c"" } else { unsafe { CStr::from_ptr(query) } };
    guarded(|| dizhu_engine::answer(query.to_bytes()).to_string()).into_raw()
}

/// Frees an answer, on any thread. NULL is ignored.
///
/// # Safety
///
/// `answer` must have come from `dizhu_query`, unchanged, and must not be used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dizhu_free(answer: *mut c_char) {
    if !answer.is_null() {
        // SAFETY: the caller promises that it came from `CString::into_raw` and was not freed.
        drop(unsafe { CString::from_raw(answer) });
    }
}

/// The library's version, such as "0.1.0". The text is static: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn dizhu_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The answer, or a failure in place of a panic, which would end the caller's process.
fn guarded(answer: impl FnOnce() -> String + UnwindSafe) -> CString {
    let text = catch_unwind(answer).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("unknown");
        let message = format!("a fault in dizhu: {cause}");
        json!({ "error": { "code": "internal", "message": message, "field": null } }).to_string()
    });
    // JSON writes a NUL as an escape, so this never falls back.
    CString::new(text).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn ask(query: *const c_char) -> Value {
        // SAFETY: the tests give C strings or null, and the answer is freed once, after its last use.
        unsafe {
            let answer = dizhu_query(query);
            let value = serde_json::from_slice(CStr::from_ptr(answer).to_bytes()).unwrap();
            dizhu_free(answer);
            value
        }
    }

    #[test]
    fn a_panic_becomes_a_failure() {
        let answer: Value = serde_json::from_slice(guarded(|| panic!("a\0b")).as_bytes()).unwrap();
        assert_eq!(answer["error"]["code"], "internal");
        assert_eq!(answer["error"]["message"], "a fault in dizhu: a\0b");
    }

    #[test]
    fn null_and_bytes_that_are_not_text_are_bad_json() {
        assert_eq!(ask(std::ptr::null())["error"]["code"], "bad_json");
        assert_eq!(ask(c"\xff\xfe".as_ptr())["error"]["code"], "bad_json");
    }

    #[test]
    fn an_escaped_nul_does_not_cut_the_answer_short() {
        let answer = ask(cr#"{"id": "\u0000", "op": "beats", "play": "4", "over": "3"}"#.as_ptr());
        assert_eq!(answer, json!({ "id": "\0", "beats": true }));
    }
}
