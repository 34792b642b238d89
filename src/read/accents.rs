//! One spelling for "é", which macOS writes in file names as an "e" and an accent.

use std::borrow::Cow;

/// The text in Unicode's composed form, NFC.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { compose(text).into() }
}

/// The same for texts that look the same, whatever their accents and spaces are made of.
pub fn plain(text: &str) -> String {
    composed(text).replace(char::is_whitespace, " ")
}

/// What is compared of a label.
pub fn key(label: &str) -> String {
    crate::rdm::labels::key(&plain(label))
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
