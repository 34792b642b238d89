//! The module's mds functions.
