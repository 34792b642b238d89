//! A plotters backend, with what plotters lacks: fractions of a pixel, clipping, scaled bitmaps, text widths.

use std::convert::Infallible;
use std::sync::Arc;

use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, FontFamily, FontStyle,
    FontTransform,
};

use crate::{Align, Point, Rect, Type};

/// Backends take whole coordinates, so moving points would jitter. They are given this many units to a pixel,
/// and the medium scales the drawing down again.
pub const SUBPIXELS: f64 = 16.0;

/// Pixels as red, green, blue and opacity, row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
}

/// A thumbnail for each item that has one. Empty where none has.
pub type Pictures = Arc<[Option<Arc<Bitmap>>]>;

/// Something to draw on. Areas are in pixels.
pub trait Medium {
    type Backend: DrawingBackend;

    fn backend(&mut self) -> &mut Self::Backend;
    /// Stretches a bitmap over an area, with sharp edges between its pixels.
    fn bitmap(&mut self, area: Rect, bitmap: &Bitmap);
    /// Draws a thumbnail, smoothly. The same one comes again in each frame, so it is worth keeping.
    fn picture(&mut self, area: Rect, picture: &Arc<Bitmap>);
    /// Keeps what follows inside `area`, until it is called with `None`. Clips do not nest.
    fn clip(&mut self, area: Option<Rect>);
    fn text_width(&mut self, text: &str, size: f64, bold: bool) -> f64;
}

#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub colour: BackendColor,
    /// The width of the stroke, or `None` to fill.
    pub stroke: Option<f64>,
}

pub(crate) struct Lettering<'a> {
    pub style: Type,
    pub colour: BackendColor,
    pub font: &'a str,
}

pub(crate) enum Primitive<'a> {
    Path(&'a [Point], Paint),
    Circle(Point, f64, Paint),
    Text(&'a str, Point, Lettering<'a>),
    Bitmap(Rect, &'a Bitmap),
    Picture(Rect, &'a Arc<Bitmap>),
    Clip(Option<Rect>),
}

/// A medium behind a pointer, so that each figure is compiled once.
pub(crate) trait Surface {
    fn put(&mut self, primitive: Primitive);
    fn measure(&mut self, text: &str, style: Type) -> f64;
}

impl<M: Medium> Surface for M {
    fn put(&mut self, primitive: Primitive) {
        // Neither backend fails on finite coordinates, and a mark that did fail should not cost the others.
        let _ = match primitive {
            Primitive::Path(points, paint) => {
                let points = points.iter().copied().map(units);
                match paint.stroke {
                    Some(_) => self.backend().draw_path(points, &paint),
                    None => self.backend().fill_polygon(points, &paint),
                }
            }
            Primitive::Circle(centre, radius, paint) => {
                let radius = (radius * SUBPIXELS) as u32;
                self.backend().draw_circle(units(centre), radius, &paint, paint.stroke.is_none())
            }
            Primitive::Text(text, at, lettering) => self.backend().draw_text(text, &lettering, units(at)),
            Primitive::Bitmap(area, bitmap) => return self.bitmap(area, bitmap),
            Primitive::Picture(area, picture) => return self.picture(area, picture),
            Primitive::Clip(area) => return self.clip(area),
        };
    }

    fn measure(&mut self, text: &str, style: Type) -> f64 {
        self.text_width(text, style.size, style.bold)
    }
}

fn units((x, y): Point) -> BackendCoord {
    ((x * SUBPIXELS).round() as i32, (y * SUBPIXELS).round() as i32)
}

impl BackendStyle for Paint {
    fn color(&self) -> BackendColor {
        self.colour
    }

    fn stroke_width(&self) -> u32 {
        (self.stroke.unwrap_or(0.0) * SUBPIXELS) as u32
    }
}

impl BackendTextStyle for Lettering<'_> {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        self.colour
    }

    fn size(&self) -> f64 {
        self.style.size * SUBPIXELS
    }

    fn transform(&self) -> FontTransform {
        if self.style.upright { FontTransform::Rotate270 } else { FontTransform::None }
    }

    fn style(&self) -> FontStyle {
        if self.style.bold { FontStyle::Bold } else { FontStyle::Normal }
    }

    fn anchor(&self) -> Pos {
        let along = match self.style.align {
            Align::Start => HPos::Left,
            Align::Middle => HPos::Center,
            Align::End => HPos::Right,
        };
        Pos::new(along, VPos::Center)
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name(self.font)
    }

    // Only backends that set glyphs pixel by pixel call these two. Canvas and SVG set text themselves.
    fn layout_box(&self, _: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(((0, 0), (0, 0)))
    }

    fn draw<E, F>(&self, _: &str, _: BackendCoord, _: F) -> Result<Result<(), E>, Infallible> {
        Ok(Ok(()))
    }
}
