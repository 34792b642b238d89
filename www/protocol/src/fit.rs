//! Queries of the figures that judge a map.
