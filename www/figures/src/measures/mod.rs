//! Figures of measures and noise.

mod response_matrix;
mod staircase;

pub use response_matrix::ResponseMatrix;
pub use staircase::Staircase;
