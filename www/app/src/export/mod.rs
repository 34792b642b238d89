//! Exports.

pub mod transfer;

pub use transfer::{copy, save, save_text};
