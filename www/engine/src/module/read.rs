//! The module's read functions.
