//! The order of millions of pairs, without sorting them.
//!
//! The range of the dissimilarities is cut into narrow grades, whose pairs share a non-metric target. It is cut
//! both evenly and at a sample of the values, so that no grade is wide and none is crowded. Each sampled value is a
//! grade of its own, so ratings keep their order exactly.

use rand::RngExt;

use crate::random;
use crate::stats::{Extent, Ranking};

const EVEN_CUTS: usize = 1 << 16;
const SAMPLE: usize = 1 << 14;

/// A sampled value.
#[derive(Clone, Copy)]
struct Mark {
    value: f64,
    /// How many of the sample are less than it, and how many are no more.
    below: u32,
    through: u32,
}

/// Grades are numbered from 1, and many are empty.
pub(super) struct Grades {
    extent: Extent,
    tolerance: f64,
    /// Rising, from one that is below every value.
    marks: Vec<Mark>,
    /// For each even cell, the last mark before it.
    before: Vec<u32>,
}

impl Grades {
    pub const COUNT: usize = EVEN_CUTS + 2 * SAMPLE;

    pub fn new(values: &[f64], extent: Extent) -> Self {
        let mut generator = random::stream(0, 0);
        let sample: Vec<f64> =
            (0..SAMPLE).map(|_| values[generator.random_range(0..values.len() as u32) as usize]).collect();
        let ranking = Ranking::new(&sample);
        let mut marks = vec![Mark { value: f64::NEG_INFINITY, below: 0, through: 0 }];
        marks.extend(ranking.runs().map(|run| Mark {
            value: sample[ranking.order[run.start] as usize],
            below: run.start as u32,
            through: run.end as u32,
        }));
        let mut grades = Self { extent, tolerance: extent.tolerance(), marks, before: vec![] };
        let last_before =
            |cell| grades.marks[1..].partition_point(|mark| grades.cell(mark.value) < cell) as u32;
        grades.before = (0..=EVEN_CUTS).map(last_before).collect();
        grades
    }

    /// The grade of a value that is not missing.
    pub fn of(&self, value: f64) -> u32 {
        let reach = value + self.tolerance;
        let cell = self.cell(reach);
        let marks = &self.marks[self.before[cell] as usize..=self.before[cell + 1] as usize];
        let mark = marks[marks[1..].partition_point(|mark| mark.value <= reach)];
        if value - mark.value <= self.tolerance { self.at(mark) } else { cell as u32 + 2 * mark.through + 1 }
    }

    /// For each grade, the first and the number of the grades that its value has to itself. A value has the more of
    /// them the more pairs it has, which leaves room to split its ties.
    pub fn spans(&self) -> Vec<(u32, u32)> {
        let mut spans: Vec<_> = (0..=Self::COUNT as u32).map(|grade| (grade, 1)).collect();
        for &mark in &self.marks[1..] {
            let (first, count) = (self.at(mark), 2 * (mark.through - mark.below) - 1);
            spans[first as usize..][..count as usize].fill((first, count));
        }
        spans
    }

    fn at(&self, mark: Mark) -> u32 {
        self.cell(mark.value) as u32 + 2 * mark.below + 2
    }

    fn cell(&self, value: f64) -> usize {
        self.extent.bin(value, EVEN_CUTS)
    }
}
