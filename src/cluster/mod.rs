//! Hierarchical clustering.

mod error;

pub use error::ClusterError;
