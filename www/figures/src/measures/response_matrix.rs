use crate::heatmap::{Heatmap, HeatmapLayout};
use crate::{Figure, Ink, Pen, Rect, Table};

/// A heatmap of items × channels, with some of its rows outlined.
pub struct ResponseMatrix {
    pub heatmap: Heatmap,
    pub outlined: Vec<(usize, Ink)>,
}

impl Figure for ResponseMatrix {
    type Layout = HeatmapLayout;

    fn draw(&self, pen: &mut Pen, area: Rect) -> HeatmapLayout {
        let layout = self.heatmap.draw(pen, area);
        let (frame, cells) = (layout.frame, layout.frame.area);
        pen.clipped(cells.grown(2.0), |pen| {
            for &(row, ink) in &self.outlined {
                let [top, bottom] = [row, row + 1].map(|edge| frame.to_screen((0.0, edge as f64)).1);
                let middle = (cells.centre().0, top.midpoint(bottom));
                let line = Rect::around(middle, cells.width(), (bottom - top).max(6.0));
                pen.outline(line, Ink::SURFACE, 4.0);
                pen.outline(line, ink, 2.0);
            }
        });
        layout
    }

    fn table(&self) -> Table {
        self.heatmap.table()
    }
}
