//! Figures of the lessons.
