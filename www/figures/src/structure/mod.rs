//! The figures of trees and axioms.

mod dendrogram;
mod sticks;

pub use dendrogram::{Dendrogram, DendrogramLayout};
pub use sticks::Sticks;
