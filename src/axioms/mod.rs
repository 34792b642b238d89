//! How far data is from being distances.
