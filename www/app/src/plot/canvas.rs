//! plotters-canvas, mended: sharp at any pixel ratio, with fractions of a pixel, clipping and fast bitmaps.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use leptos::prelude::{document, window};
use likeness_figures::{Bitmap, Medium, Pen, Rect, SUBPIXELS, Theme};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

const MOST_WIDTHS_KEPT: usize = 20_000;

/// The weak reference keeps the picture's address, which is its key, from being used again.
type KeptPicture = (Weak<Bitmap>, Option<HtmlCanvasElement>);

/// A canvas, with the size and theme at which to draw on it.
pub struct Screen {
    canvas: HtmlCanvasElement,
    theme: Theme,
    area: Rect,
    /// CSS pixels to each of the figure's. Larger type on the page enlarges the whole figure.
    pub zoom: f64,
    /// The canvas's pixels to each of the figure's.
    scale: f64,
    /// Of regular and of bold text, at a size of 1.
    widths: RefCell<[BTreeMap<String, f64>; 2]>,
    pictures: RefCell<BTreeMap<*const Bitmap, KeptPicture>>,
}

impl Screen {
    /// `None` for a canvas that takes no room.
    pub fn of(canvas: &HtmlCanvasElement) -> Option<Self> {
        let (theme, zoom) = super::theme::read(canvas)?;
        let size = canvas.get_bounding_client_rect();
        let area = Rect::sized((0.0, 0.0), size.width() / zoom, size.height() / zoom);
        let scale = zoom * window().device_pixel_ratio();
        let screen = Self {
            canvas: canvas.clone(),
            theme,
            area,
            zoom,
            scale,
            widths: RefCell::default(),
            pictures: RefCell::default(),
        };
        (area.width() >= 1.0 && area.height() >= 1.0).then_some(screen)
    }

    pub fn draw(&self, drawing: &dyn Fn(&mut Pen, Rect)) -> Option<()> {
        let (width, height) =
            ((self.area.width() * self.scale).round(), (self.area.height() * self.scale).round());
        if (self.canvas.width(), self.canvas.height()) != (width as u32, height as u32) {
            self.canvas.set_width(width as u32);
            self.canvas.set_height(height as u32);
        }
        self.pictures.borrow_mut().retain(|_, (picture, _)| picture.strong_count() > 0);
        let context = context_of(&self.canvas)?;
        context.reset_transform().ok()?;
        context.clear_rect(0.0, 0.0, width, height);
        context.scale(self.scale / SUBPIXELS, self.scale / SUBPIXELS).ok()?;
        context.set_line_join("round");
        let backend = CanvasBackend::with_canvas_object(self.canvas.clone())?;
        drawing(&mut Pen::new(&mut Canvas { screen: self, backend, context }, &self.theme), self.area);
        Some(())
    }
}

fn context_of(canvas: &HtmlCanvasElement) -> Option<CanvasRenderingContext2d> {
    Some(canvas.get_context("2d").ok()??.unchecked_into())
}

/// The backend's coordinates of an area: left, top, width and height.
fn units(area: Rect) -> [f64; 4] {
    [area.left, area.top, area.width(), area.height()].map(|length| length * SUBPIXELS)
}

struct Canvas<'a> {
    screen: &'a Screen,
    backend: CanvasBackend,
    context: CanvasRenderingContext2d,
}

fn canvas_of(bitmap: &Bitmap) -> Option<HtmlCanvasElement> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(bitmap.width as u32);
    canvas.set_height(bitmap.height as u32);
    let pixels = ImageData::new_with_u8_clamped_array(Clamped(&bitmap.rgba), bitmap.width as u32).ok()?;
    context_of(&canvas)?.put_image_data(&pixels, 0.0, 0.0).ok()?;
    Some(canvas)
}

impl Canvas<'_> {
    fn stretch(&self, area: Rect, source: Option<&HtmlCanvasElement>, smoothly: bool) -> Option<()> {
        self.context.set_image_smoothing_enabled(smoothly);
        let [left, top, width, height] = units(area);
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(source?, left, top, width, height).ok()
    }
}

impl Medium for Canvas<'_> {
    type Backend = CanvasBackend;

    fn backend(&mut self) -> &mut CanvasBackend {
        &mut self.backend
    }

    fn bitmap(&mut self, area: Rect, bitmap: &Bitmap) {
        // Shrinking without smoothing would drop whole rows and columns.
        self.stretch(
            area,
            canvas_of(bitmap).as_ref(),
            bitmap.width as f64 > area.width() * self.screen.scale,
        );
    }

    fn picture(&mut self, area: Rect, picture: &Arc<Bitmap>) {
        let mut pictures = self.screen.pictures.borrow_mut();
        let (_, source) = pictures
            .entry(Arc::as_ptr(picture))
            .or_insert_with(|| (Arc::downgrade(picture), canvas_of(picture)));
        self.stretch(area, source.as_ref(), true);
    }

    fn clip(&mut self, area: Option<Rect>) {
        let Some([left, top, width, height]) = area.map(units) else { return self.context.restore() };
        self.context.save();
        self.context.begin_path();
        self.context.rect(left, top, width, height);
        self.context.clip();
    }

    fn text_width(&mut self, text: &str, size: f64, bold: bool) -> f64 {
        const MEASURED_AT: f64 = 200.0;
        let widths = &mut self.screen.widths.borrow_mut()[usize::from(bold)];
        if let Some(width) = widths.get(text) {
            return width * size;
        }
        if widths.len() > MOST_WIDTHS_KEPT {
            widths.clear();
        }
        let weight = if bold { "bold" } else { "normal" };
        self.context.set_font(&format!("{weight} {MEASURED_AT}px {}", self.screen.theme.font));
        let width = self.context.measure_text(text).map_or(0.0, |metrics| metrics.width() / MEASURED_AT);
        widths.insert(text.into(), width);
        width * size
    }
}
