//! Rust's errors as the exceptions of `dizhu.errors`.

use dizhu_rules::{CardsError, Language, Localize, NoPlay};
use pyo3::{PyErr, PyTypeInfo};

mod classes {
    pyo3::import_exception!(dizhu.errors, AmbiguousCardsError);
    pyo3::import_exception!(dizhu.errors, ArgumentError);
    pyo3::import_exception!(dizhu.errors, CardsError);
    pyo3::import_exception!(dizhu.errors, IllegalPlayError);
    pyo3::import_exception!(dizhu.errors, ImpossiblePositionError);
    pyo3::import_exception!(dizhu.errors, RecordError);
}

fn in_both_languages<Class: PyTypeInfo>(error: impl Localize) -> PyErr {
    let [english, chinese] = [Language::English, Language::Chinese].map(|to| error.localize(to));
    PyErr::new::<Class, _>((english, None::<String>, chinese))
}

pub(crate) fn bad_cards(error: CardsError) -> PyErr {
    match error.is_ambiguous() {
        true => in_both_languages::<classes::AmbiguousCardsError>(error),
        false => in_both_languages::<classes::CardsError>(error),
    }
}

pub(crate) fn not_in_deck(error: NoPlay) -> PyErr {
    in_both_languages::<classes::CardsError>(error)
}

pub(crate) fn illegal(error: impl Localize) -> PyErr {
    in_both_languages::<classes::IllegalPlayError>(error)
}

/// A refusal that is about the caller's program, and so is in English only.
pub(crate) fn misplayed(message: impl ToString) -> PyErr {
    classes::IllegalPlayError::new_err(message.to_string())
}

pub(crate) fn impossible(error: impl Localize) -> PyErr {
    in_both_languages::<classes::ImpossiblePositionError>(error)
}

pub(crate) fn bad_record(error: impl Localize) -> PyErr {
    in_both_languages::<classes::RecordError>(error)
}

pub(crate) fn bad_argument(name: &'static str, cause: impl std::fmt::Display) -> PyErr {
    classes::ArgumentError::new_err((format!("{name}: {cause}"), name))
}
