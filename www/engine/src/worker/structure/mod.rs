//! Answers the queries of trees and axioms.

use super::Handler;

pub const HANDLERS: &[Handler] = &[];
