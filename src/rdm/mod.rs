//! Representational dissimilarity matrices, and how data becomes one.

mod average;
mod build;
pub mod categories;
mod conversion;
mod crossnobis;
mod error;
pub mod labels;
mod matrix;
mod measures;
mod options;
mod ratings;
mod responses;
mod rows;
pub mod triangle;
mod whitening;

pub use average::average;
pub use build::{from_dataset, whitening_for, with_notes};
pub use conversion::Conversion;
pub use error::{Flaw, RdmError};
pub use matrix::Rdm;
pub use measures::distances;
pub use options::{Measure, Noise, RdmOptions};
pub use ratings::both_directions;
pub use responses::{Channels, Responses};
pub use whitening::Whitening;
