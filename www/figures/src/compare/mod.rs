//! Figures of the Compare tab.
