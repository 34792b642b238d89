//! Multidimensional scaling.

mod error;

pub use error::MdsError;
