//! The module's rsa functions.
