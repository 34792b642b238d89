//! What noise does to each measure.
