//! Answers the queries of measures and noise.

use super::Handler;

pub const HANDLERS: &[Handler] = &[];
