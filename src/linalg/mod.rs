//! Dense linear algebra.

pub mod decompose;
pub mod products;
