//! Comparing RDMs.

mod error;

pub use error::RsaError;
