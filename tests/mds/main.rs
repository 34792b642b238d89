//! Multidimensional scaling, against its peers and against slow, obvious versions.

mod elbow;
mod explanations;
mod fits;
mod grades;
mod inspection;
mod law;
mod solver;
mod spectrum;
mod support;
