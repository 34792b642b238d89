//! One spelling for "é", which macOS writes in file names as an "e" and an accent.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The text in Unicode's composed form, NFC.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { Cow::Owned(text.nfc().collect()) }
}

/// The same for texts that look the same, whatever their accents and spaces are made of.
pub fn plain(text: &str) -> String {
    composed(text).replace(char::is_whitespace, " ")
}

/// What is compared of a label.
pub fn key(label: &str) -> String {
    crate::rdm::labels::key(&composed(label))
}
