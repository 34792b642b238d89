//! Every pair as a dot, in a size that suits a screen however many pairs there are.

use serde::{Deserialize, Serialize};

use super::Extent;

/// With more pairs than this, dots would only cover each other.
const MAX_DOTS: usize = 12_000;
/// The cells along each side of a density.
pub const DENSITY_SIDE: usize = 96;

/// A pair of items, and its two values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dot {
    pub items: (usize, usize),
    pub x: f64,
    pub y: f64,
    /// How far it lies above where it would be expected.
    pub gap: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cloud {
    Dots(Vec<Dot>),
    /// Counts in a square grid over the two extents, row by row from the lowest `y`.
    Density(Vec<u32>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub x: Extent,
    pub y: Extent,
    pub cloud: Cloud,
}

impl Diagram {
    pub(crate) fn new(x: Extent, y: Extent, pairs: usize) -> Self {
        let density = || Cloud::Density(vec![0; DENSITY_SIDE.pow(2)]);
        Self { x, y, cloud: if pairs <= MAX_DOTS { Cloud::Dots(vec![]) } else { density() } }
    }

    /// The pairs in each cell of a density, even where the cloud knows them one by one.
    pub fn counts(&self) -> Vec<u32> {
        match &self.cloud {
            Cloud::Density(counts) => counts.clone(),
            Cloud::Dots(dots) => dots.iter().fold(vec![0; DENSITY_SIDE.pow(2)], |mut counts, dot| {
                counts[self.cell(dot)] += 1;
                counts
            }),
        }
    }

    fn cell(&self, dot: &Dot) -> usize {
        self.y.bin(dot.y, DENSITY_SIDE) * DENSITY_SIDE + self.x.bin(dot.x, DENSITY_SIDE)
    }

    #[inline]
    pub(crate) fn add(&mut self, dot: Dot) {
        let cell = self.cell(&dot);
        match &mut self.cloud {
            Cloud::Dots(dots) => dots.push(dot),
            Cloud::Density(counts) => counts[cell] += 1,
        }
    }
}
