//! Queries of measures and noise.
