//! Links, storage and project files.
