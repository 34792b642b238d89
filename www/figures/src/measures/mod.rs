//! Figures of measures and noise.
