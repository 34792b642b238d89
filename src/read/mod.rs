//! Files to datasets.

mod error;

pub use error::ReadError;
