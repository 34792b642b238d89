//! Small statistics that several parts of the engine share.

mod correlation;
mod percentile;
mod ranks;

pub use correlation::{mean, pearson};
pub use percentile::percentile;
pub use ranks::{Ranking, ranks};
