//! Representational dissimilarity matrices, and how data becomes one.

mod conversion;
mod error;
mod matrix;
pub mod triangle;

pub use conversion::Conversion;
pub use error::RdmError;
pub use matrix::Rdm;
