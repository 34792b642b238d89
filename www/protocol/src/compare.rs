//! Queries of the Compare tab.
