//! Answers the queries of lessons and Collect.

use super::Handler;

pub const HANDLERS: &[Handler] = &[];
