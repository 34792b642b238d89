//! The module's structure functions.
