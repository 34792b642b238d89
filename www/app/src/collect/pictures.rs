//! Pictures small enough for a link to carry.

use js_sys::{Array, Uint8Array};
use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement, Url};

/// The longer side, in pixels. A photograph then takes about 5 kB.
const SIDE: f64 = 192.0;
const QUALITY: f64 = 0.7;

/// A `data:` address of the picture as a small JPEG, on white. `None` for what the browser cannot show.
pub async fn shrunk(name: &str, file: &Blob) -> Option<String> {
    // A browser knows the other formats by their bytes.
    let kind = if name.to_lowercase().ends_with(".svg") { "image/svg+xml" } else { "" };
    let file = &file.slice_with_f64_and_f64_and_content_type(0.0, file.size(), kind).ok()?;
    let (image, address) = (HtmlImageElement::new().ok()?, Url::create_object_url_with_blob(file).ok()?);
    image.set_src(&address);
    let decoded = JsFuture::from(image.decode()).await;
    Url::revoke_object_url(&address).ok()?;
    decoded.ok()?;
    let size = [image.natural_width(), image.natural_height()].map(|side| f64::from(side.max(1)));
    let [width, height] = size.map(|side| (side * SIDE / size[0].max(size[1])).ceil());
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let pen: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    js_sys::Reflect::set(&pen, &"imageSmoothingQuality".into(), &"high".into()).ok()?;
    pen.set_fill_style_str("white");
    pen.fill_rect(0.0, 0.0, width, height);
    pen.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height).ok()?;
    canvas.to_data_url_with_type_and_encoder_options("image/jpeg", &JsValue::from(QUALITY)).ok()
}

/// The file that an address from [`shrunk`] holds.
pub fn file_of(address: &str) -> Option<Blob> {
    let bytes = window().atob(address.split_once(',')?.1).ok()?;
    let bytes: Vec<u8> = bytes.chars().map(|byte| byte as u8).collect();
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..]))).ok()
}
