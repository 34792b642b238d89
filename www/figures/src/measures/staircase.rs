use crate::{Align, Cell, Figure, Ink, Pen, Rect, Table, Type, format};

const LARGEST_STEP: f64 = 56.0;
const GAP: f64 = 6.0;
/// The opacities of 0 and of ±1. Text stays legible on both, in either theme.
const FAINTEST: f64 = 0.05;
const STRONGEST: f64 = 0.55;

/// The correlations of a few things with each other, as a lower triangle of coloured numbers. Each name stands on the
/// diagonal, where it heads both the row to its left and the column below, so no text is turned.
pub struct Staircase {
    pub names: Vec<String>,
    /// For each two places `a < b`. NaN is missing.
    pub values: Vec<((usize, usize), f64)>,
}

impl Figure for Staircase {
    type Layout = ();

    fn draw(&self, pen: &mut Pen, area: Rect) {
        let steps = self.names.len().saturating_sub(1).max(1) as f64;
        let last = self.names.last().map_or(0.0, |name| pen.width(name, Type::LABEL)) + GAP;
        let width = ((area.width() - last) / steps).min(LARGEST_STEP);
        let height = (area.height() / (steps + 1.0)).min(LARGEST_STEP);
        let whole = Rect::around(area.centre(), steps * width + last, (steps + 1.0) * height);
        let cell = |row: usize, column: usize| {
            Rect::sized((whole.left + column as f64 * width, whole.top + row as f64 * height), width, height)
        };
        for (place, name) in self.names.iter().enumerate() {
            let diagonal = cell(place, place);
            let name = pen.shortened(name, area.right - diagonal.left - GAP + 1.0, Type::LABEL);
            pen.text(&name, (diagonal.left + GAP, diagonal.centre().1), Type::LABEL);
        }
        let figures =
            Type { size: (width / 2.8).min(Type::LABEL.size), ..Type::LABEL.aligned(Align::Middle) };
        for &((column, row), value) in &self.values {
            let cell = cell(row, column).grown(-1.0);
            if value.is_nan() {
                pen.outline(cell, Ink::LINE, 1.0);
                continue;
            }
            let ink = if value < 0.0 { Ink::HIGHLIGHT } else { Ink::ACCENT };
            pen.fill(cell, ink.faded(FAINTEST + (STRONGEST - FAINTEST) * value * value));
            pen.text(&format::fixed(value, 2), cell.centre(), figures);
        }
    }

    fn table(&self) -> Table {
        let row = |&((a, b), value): &((usize, usize), f64)| {
            vec![Cell::from(&self.names[a]), Cell::from(&self.names[b]), value.into()]
        };
        Table::new(["first", "second", "correlation"], self.values.iter().map(row))
    }
}
