//! Answers the queries of measures and noise.

mod gallery;
mod noise;
mod responses;

use likeness::rdm::heatmap;
use likeness_protocol::heatmap::Cells;
use likeness_protocol::measures::{
    GalleryQuery, ResponseQuery, ResponsesQuery, SampleQuery, ShapeQuery, SweepQuery, WorkingQuery,
};

use super::{Handler, handler};

pub const HANDLERS: &[Handler] = &[
    handler::<ShapeQuery>(),
    handler::<ResponsesQuery>(),
    handler::<ResponseQuery>(),
    handler::<WorkingQuery>(),
    handler::<GalleryQuery>(),
    handler::<SampleQuery>(),
    handler::<SweepQuery>(),
];

/// The percentiles at which colour scales end.
const CLIP: [f64; 2] = [2.0, 98.0];

fn for_screen(cells: &heatmap::Cells, scale: (f64, f64)) -> Cells {
    Cells { values: cells.values.iter().map(|&value| value as f32).collect(), width: cells.width, scale }
}
