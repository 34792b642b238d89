//! Queries of exports and project files.
