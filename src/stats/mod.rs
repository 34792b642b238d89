//! Small statistics that several parts of the engine share.

mod correlation;
mod extent;
mod percentile;
mod ranks;
mod sweep;

pub use correlation::{mean, pearson};
pub use extent::Extent;
pub use percentile::percentile;
pub use ranks::{Ranking, ranks};
pub use sweep::{sweep, sweep_rows};
