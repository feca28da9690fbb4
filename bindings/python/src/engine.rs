//! The engine protocol.

use dizhu_engine::Host;
use pyo3::prelude::*;

use crate::interrupt::Interrupt;

/// The answer to a query, both as JSON.
#[pyfunction]
pub(crate) fn answer(py: Python, query: &[u8]) -> PyResult<String> {
    Interrupt::during(py, |interrupt| {
        let interrupt = interrupt.clone();
        Host::new().with_stop(move || interrupt.poll()).answer(query).to_string()
    })
}
