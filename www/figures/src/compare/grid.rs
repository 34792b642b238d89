use std::sync::Arc;

use crate::heatmap::{Heatmap, HeatmapLayout, Side, Tile};
use crate::{Align, ColourScale, Figure, Ink, Pen, Rect, Table, Type};

/// A small square heatmap, with a few letters in each cell where they fit.
pub struct Grid {
    pub heatmap: Heatmap,
    /// Each cell's text, and whether the cell is dark.
    texts: Vec<(String, bool)>,
}

impl Grid {
    /// `cell` gives the value and the text at a row and a column.
    pub fn new(
        names: Arc<[String]>,
        scale: ColourScale,
        cell: &dyn Fn(usize, usize) -> (f64, String),
    ) -> Self {
        let count = names.len();
        let cells = (0..count * count).map(|place| cell(place / count, place % count));
        let (values, texts): (Vec<f32>, Vec<String>) =
            cells.map(|(value, text)| (value as f32, text)).unzip();
        let colours = scale.paint(&values, count).rgba;
        let is_dark = |rgba: &[u8]| {
            0.3 * f64::from(rgba[0]) + 0.6 * f64::from(rgba[1]) + 0.1 * f64::from(rgba[2]) < 135.0
        };
        let texts = texts.into_iter().zip(colours.chunks(4).map(is_dark)).collect();
        let side = Side { labels: names, ..Side::default() };
        Self {
            heatmap: Heatmap::new(Tile::new(0..count, 0..count, values, count, scale), side.clone(), side),
            texts,
        }
    }
}

impl Figure for Grid {
    type Layout = HeatmapLayout;

    fn draw(&self, pen: &mut Pen, area: Rect) -> HeatmapLayout {
        let (layout, count) = (self.heatmap.draw(pen, area), self.heatmap.rows.labels.len());
        let pitch = layout.frame.area.width() / count as f64;
        let style = Type { size: (0.4 * pitch).clamp(10.0, 14.0), ..Type::LABEL.aligned(Align::Middle) };
        let fits_down = layout.frame.area.height() / count as f64 >= style.size - 2.0;
        if fits_down && pen.widest(self.texts.iter().map(|(text, _)| text), style) < pitch {
            for (place, (text, is_dark)) in self.texts.iter().enumerate() {
                let middle =
                    layout.frame.to_screen(((place % count) as f64 + 0.5, (place / count) as f64 + 0.5));
                pen.text(
                    text,
                    middle,
                    style.inked(Ink::exact(if *is_dark { (255, 255, 255) } else { (0, 0, 0) })),
                );
            }
        }
        layout
    }

    fn table(&self) -> Table {
        self.heatmap.table()
    }
}
