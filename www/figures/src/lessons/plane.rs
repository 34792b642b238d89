//! Two units' responses as arrows, with the gap between their tips and the angle between them.

use super::{AXIS_TYPE, Handle, INKS, NAME_TYPE, NAMES, Patterns, PatternsLayout};
use crate::chart::Axis;
use crate::{Align, Frame, Ink, Pen, Point, Rect, Type};

const ARC_RADIUS: f64 = 64.0;
const CENTRED: Type = AXIS_TYPE.aligned(Align::Middle);

pub fn draw(patterns: &Patterns, tips: [Point; 2], pen: &mut Pen, area: Rect) -> PatternsLayout {
    let room = area.inset(48.0, 28.0, 28.0, 44.0);
    let (side, top) = (room.width().min(room.height()), patterns.top());
    let frame = Frame { area: Rect::around(room.centre(), side, side), x: (0.0, top), y: (0.0, top) };
    draw_grid(pen, &frame);
    let (origin, [a, b]) = (frame.to_screen((0.0, 0.0)), tips.map(|tip| frame.to_screen(tip)));
    if let [x, y] = patterns.plain[..] {
        pen.ring(frame.to_screen((x, y)), 5.0, INKS[1].faded(0.6), 2.0);
    }
    draw_angle(pen, origin, [a, b]);
    pen.dashed(&[a, b], Ink::TEXT, 2.0);
    let length = (a.0 - b.0).hypot(a.1 - b.1);
    if length > 90.0 {
        pen.text(
            "gap",
            beyond(origin, (a.0.midpoint(b.0), a.1.midpoint(b.1)), 26.0),
            CENTRED.inked(Ink::TEXT),
        );
    }
    for (pattern, tip) in [a, b].into_iter().enumerate() {
        pen.arrow(origin, beyond(origin, tip, -7.0), INKS[pattern], 4.0);
        pen.text(NAMES[pattern], beyond(origin, tip, 22.0), NAME_TYPE.aligned(Align::Middle));
    }
    let handles = [0, 1].map(|pattern| (Handle { pattern, unit: None }, tips[pattern])).into();
    PatternsLayout { frame, handles }
}

/// The point that lies `by` pixels past `to`, seen from `from`.
fn beyond(from: Point, to: Point, by: f64) -> Point {
    let share = by / (to.0 - from.0).hypot(to.1 - from.1).max(1.0);
    (to.0 + (to.0 - from.0) * share, to.1 + (to.1 - from.1) * share)
}

fn draw_grid(pen: &mut Pen, frame: &Frame) {
    let square = frame.area;
    for (value, text) in Axis::default().ticks(frame.x, 6) {
        let (x, y) = frame.to_screen((value, value));
        let ink = if value == 0.0 { Ink::LINE } else { Ink::LINE.faded(0.35) };
        pen.line(&[(x, square.top), (x, square.bottom)], ink, 1.0);
        pen.line(&[(square.left, y), (square.right, y)], ink, 1.0);
        pen.text(&text, (x, square.bottom + 14.0), CENTRED);
        pen.text(&text, (square.left - 8.0, y), AXIS_TYPE.aligned(Align::End));
    }
    pen.text("response of unit 1", (square.centre().0, square.bottom + 34.0), CENTRED);
    pen.text(
        "response of unit 2",
        (square.left - 38.0, square.centre().1),
        Type { upright: true, ..CENTRED },
    );
}

fn draw_angle(pen: &mut Pen, origin: Point, tips: [Point; 2]) {
    const PIECES: u8 = 24;
    let [from, to] = tips.map(|tip| (tip.1 - origin.1).atan2(tip.0 - origin.0));
    let along = |share: f64, radius: f64| {
        let (sine, cosine) = (from + (to - from) * share).sin_cos();
        (origin.0 + radius * cosine, origin.1 + radius * sine)
    };
    let arc = (0..=PIECES).map(|piece| along(f64::from(piece) / f64::from(PIECES), ARC_RADIUS));
    pen.polygon(&arc.chain([origin]).collect::<Vec<_>>(), Ink::MUTED.faded(0.25));
    if (to - from).abs() > 0.5 {
        pen.text("angle", along(0.5, ARC_RADIUS + 24.0), CENTRED.inked(Ink::TEXT));
    }
}
