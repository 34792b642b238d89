//! Places labels beside their points so that none covers another or a point: moved first, left out last.

use std::f64::consts::FRAC_1_SQRT_2 as SLANT;

use crate::{Point, Rect};

/// The side of a square of the grid that records what is taken, in pixels.
const GRAIN: f64 = 2.0;
const DIRECTIONS: [Point; 8] = [
    (1.0, 0.0),
    (-1.0, 0.0),
    (0.0, -1.0),
    (0.0, 1.0),
    (SLANT, -SLANT),
    (-SLANT, -SLANT),
    (SLANT, SLANT),
    (-SLANT, SLANT),
];
/// How far each ring of places stands from the point's edge. Past the first, a label needs a leader line.
const RINGS: [f64; 6] = [4.0, 14.0, 26.0, 42.0, 60.0, 82.0];

/// One of the places around a point: a direction, and a ring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot(usize);

impl Slot {
    pub fn is_adjacent(self) -> bool {
        self.0 < DIRECTIONS.len()
    }

    fn area(self, (x, y): Point, radius: f64, (width, height): (f64, f64)) -> Rect {
        let (dx, dy) = DIRECTIONS[self.0 % DIRECTIONS.len()];
        let side = |d: f64| if d == 0.0 { 0.0 } else { d.signum() / 2.0 };
        // A point is recorded as a square, so a slanting label has to clear its corner.
        let reach = |d: f64| 2.0 * side(d) * radius + d * RINGS[self.0 / DIRECTIONS.len()];
        Rect::around((x + reach(dx) + side(dx) * width, y + reach(dy) + side(dy) * height), width, height)
    }
}

pub struct Room {
    area: Rect,
    columns: usize,
    taken: Vec<bool>,
}

impl Room {
    pub fn new(area: Rect) -> Self {
        let (columns, rows) = ((area.width() / GRAIN) as usize + 1, (area.height() / GRAIN) as usize + 1);
        Self { area, columns, taken: vec![false; columns * rows] }
    }

    fn stretches(&self, part: Rect) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> + use<> {
        let square = |corner: Point| {
            let (x, y) = self.area.nearest(corner);
            (((x - self.area.left) / GRAIN) as usize, ((y - self.area.top) / GRAIN) as usize)
        };
        let (first, last, columns) =
            (square((part.left, part.top)), square((part.right, part.bottom)), self.columns);
        (first.1..=last.1).map(move |row| row * columns + first.0..=row * columns + last.0)
    }

    pub fn take(&mut self, part: Rect) {
        self.stretches(part).for_each(|stretch| self.taken[stretch].fill(true));
    }

    fn is_free(&self, part: Rect) -> bool {
        self.area.contains((part.left, part.top))
            && self.area.contains((part.right, part.bottom))
            && self.stretches(part).all(|stretch| !self.taken[stretch].contains(&true))
    }

    /// Takes the best free place for a label of `size` by a point. Trying `last` first keeps a moving label still.
    pub fn place(
        &mut self,
        point: Point,
        radius: f64,
        size: (f64, f64),
        last: Slot,
        far: bool,
    ) -> Option<(Slot, Rect)> {
        let rings = if far { RINGS.len() } else { 1 };
        let slots =
            last.is_adjacent().then_some(last).into_iter().chain((0..rings * DIRECTIONS.len()).map(Slot));
        let (slot, area) =
            slots.map(|slot| (slot, slot.area(point, radius, size))).find(|(_, area)| self.is_free(*area))?;
        self.take(area);
        Some((slot, area))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_is_labelled_without_overlap() {
        let area = Rect::sized((0.0, 0.0), 600.0, 340.0);
        let points: Vec<Point> =
            (0..12).map(|k| (280.0 + f64::from(k % 4) * 9.0, 160.0 + f64::from(k / 4) * 9.0)).collect();
        let mut covered: Vec<Rect> = points.iter().map(|&point| Rect::around(point, 10.0, 10.0)).collect();
        let mut room = Room::new(area);
        covered.iter().for_each(|&dot| room.take(dot));
        for point in points {
            let (_, label) =
                room.place(point, 5.0, (60.0, 14.0), Slot::default(), true).expect("there is room");
            let apart = |other: &Rect| {
                other.right < label.left
                    || label.right < other.left
                    || other.bottom < label.top
                    || label.bottom < other.top
            };
            assert!(covered.iter().all(apart));
            covered.push(label);
        }
    }
}
