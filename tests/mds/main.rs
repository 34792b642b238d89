//! Multidimensional scaling, against its peers and against slow, obvious versions.

mod explanations;
mod fits;
mod inspection;
mod solver;
mod support;
