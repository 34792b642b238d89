//! Answers the queries of the figures that judge a map.

use super::Handler;

pub const HANDLERS: &[Handler] = &[];
