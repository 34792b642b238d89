//! The page's way to its worker.

mod client;
mod remote;

pub use client::Worker;
pub use remote::{Remote, Status, Work, steady, use_paced_query, use_query, use_stream};
