//! Queries of lessons and Collect.
