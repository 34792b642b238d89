//! Answers the queries of exports and project files.

use super::Handler;

pub const HANDLERS: &[Handler] = &[];
