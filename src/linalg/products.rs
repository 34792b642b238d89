//! Dot products of rows.
