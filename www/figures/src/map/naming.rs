//! Which of a map's points get their label, and how it is set.

use std::sync::{Arc, Mutex, PoisonError};

use super::Map;
use crate::labels::{Room, Slot};
use crate::{Align, Ink, Pen, Point, Rect, Type};

/// Past this many points in view, only an even sample of them is tried.
const MOST_TRIED: usize = 250;
/// Past this many points in view, leader lines would tangle.
const MOST_WITH_LEADERS: usize = 60;
const LONGEST_LABEL: f64 = 190.0;

/// Where each label stood when the map was last drawn. Share one between the frames of an animation.
#[derive(Clone, Debug, Default)]
pub struct LabelMemory(Arc<Mutex<Vec<Slot>>>);

impl Map {
    pub(super) fn draw_labels(
        &self,
        pen: &mut Pen,
        area: Rect,
        avoid: Rect,
        placed: &[Point],
    ) -> Vec<(usize, Rect)> {
        let in_view: Vec<usize> =
            (0..placed.len().min(self.labels.len())).filter(|&item| area.contains(placed[item])).collect();
        let mut room = Room::new(area);
        room.take(avoid);
        for &item in &in_view {
            room.take(Rect::around(placed[item], 2.0 * self.radius(item), 2.0 * self.radius(item)));
        }
        let size = match in_view.len() {
            0..=25 => 14.0,
            26..=MOST_WITH_LEADERS => 13.0,
            _ => 11.0,
        };
        let mut slots = self.memory.0.lock().unwrap_or_else(PoisonError::into_inner);
        slots.resize(placed.len(), Slot::default());
        let stride = in_view.len().div_ceil(MOST_TRIED).max(1);
        let mut shown = Vec::new();
        for &item in
            in_view.iter().filter(|&&item| self.lit.contains(&item) || stride == 1 || item % stride == 0)
        {
            let style = Type { size, ..Type::LABEL.aligned(Align::Middle) };
            let text = pen.shortened(&self.labels[item], LONGEST_LABEL, style);
            let extent = (pen.width(&text, style) + 2.0, size);
            let far = in_view.len() <= MOST_WITH_LEADERS;
            let Some((slot, label)) = room.place(placed[item], self.radius(item), extent, slots[item], far)
            else {
                continue;
            };
            slots[item] = slot;
            if !slot.is_adjacent() {
                pen.line(&[placed[item], label.nearest(placed[item])], Ink::MUTED.faded(0.6), 1.0);
            }
            pen.text(
                &text,
                label.centre(),
                if self.lit.contains(&item) { style.inked(Ink::HIGHLIGHT) } else { style },
            );
            shown.push((item, label));
        }
        let crowded_out =
            |item: &&usize| in_view.contains(item) && shown.iter().all(|(other, _)| other != *item);
        for &item in self.lit.iter().filter(crowded_out).take(4) {
            draw_tag(pen, area, placed[item], &self.labels[item]);
        }
        shown
    }
}

/// Names a lit point that had no room, on a plate that covers what is behind it.
fn draw_tag(pen: &mut Pen, area: Rect, point: Point, label: &str) {
    let style = Type::LABEL.inked(Ink::HIGHLIGHT).aligned(Align::Middle);
    let text = pen.shortened(label, area.width() - 12.0, style);
    let (width, height) = (pen.width(&text, style) + 8.0, style.size + 6.0);
    let centre =
        area.inset(width / 2.0, height / 2.0, width / 2.0, height / 2.0).nearest((point.0, point.1 - height));
    pen.fill(Rect::around(centre, width, height), Ink::SURFACE.faded(0.92));
    pen.text(&text, centre, style);
}
