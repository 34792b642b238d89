//! The module's rdm functions.
