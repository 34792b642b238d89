//! One spelling for "é", which macOS writes in file names as an "e" and an accent.

use std::borrow::Cow;

/// The text in Unicode's composed form, NFC.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { compose(text).into() }
}

/// What is compared of a label, however its accents are written.
pub fn key(label: &str) -> String {
    crate::rdm::labels::key(&composed(label))
}

/// JavaScript has Unicode's tables already, so the page need not load them.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn compose(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn compose(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}
