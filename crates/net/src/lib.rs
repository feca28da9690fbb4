//! Small neural networks with sparse inputs, forwards and backwards, on one CPU core.
//!
//! This crate is internal to dizhu, and its API may change in any release.
//!
//! A [`Net`] scores several alternatives that share most of their inputs. Each layer is a sum of
//! the rows of a matrix, one for each input that is not zero, so the shared inputs are summed once
//! and a unit that is off costs nothing further on. Weights are bfloat16, because the sums wait on
//! memory and not on arithmetic.
//!
//! ```
//! use dizhu_net::{Net, Shape, Trace};
//!
//! let shape = Shape { inputs: 10, hidden: [32, 32, 32], heads: 1 };
//! let mut net = Net::zeroed(shape);
//! for layer in net.layers_mut() {
//!     layer.fill(&vec![0.5; layer.rows() * layer.columns()]);
//! }
//! let mut trace = Trace::default();
//! net.begin(&mut trace, |shared| shared.push(0, 1.0));
//! let less = net.evaluate(&mut trace, 0, |own| own.push(3, -1.0));
//! let more = net.evaluate(&mut trace, 0, |own| own.push(4, 1.0));
//! assert!(less[0] < more[0]);
//! ```

mod dense;
mod gradient;
mod matrix;
mod net;
mod simd;
mod sparse;

pub use gradient::Gradient;
pub use matrix::{BLOCK, Matrix, values_from_bytes, values_to_bytes};
pub use net::{Net, OUTPUTS, Output, Shape, Trace};
pub use simd::Simd;
pub use sparse::Sparse;
