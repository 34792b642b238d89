//! Everything on the page as one value, and as one file. docs/sharing.md has the format.

use js_sys::{Array, Uint8Array};
use likeness_protocol::files::{FileId, Shelf};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use super::{Flaw, VERSION, settings};
use crate::state::View;

pub const EXTENSION: &str = ".likeness";
const SIGNATURE: &str = "LIKENESS";
const LONGEST_FIRST_LINE: f64 = 40.0;
const LONGEST_MANIFEST: f64 = 32e6;
const MOST_FILES: usize = 20_000;

#[derive(Clone, Default, PartialEq)]
pub struct Project {
    pub view: View,
    pub shelf: Shelf,
    pub files: Vec<(FileId, Blob)>,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    version: u32,
    view: Value,
    shelf: Shelf,
    files: Vec<Listing>,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    id: FileId,
    size: u64,
    #[serde(rename = "type")]
    media_type: String,
}

/// A project, and the paths of any settings in it that were of no use.
pub type Opened = (Project, Vec<String>);

impl Project {
    pub fn title(&self) -> String {
        let mut names =
            Vec::from_iter(self.shelf.files.iter().map(|file| file.title.as_ref().unwrap_or(&file.name)));
        names.dedup();
        match names[..] {
            [] => "No data".into(),
            [only] => only.clone(),
            [first, second] => format!("{first} and {second}"),
            [first, ..] => format!("{first} and {} more", names.len() - 1),
        }
    }

    pub fn blobs(&self) -> Vec<Blob> {
        self.files.iter().map(|(_, blob)| blob.clone()).collect()
    }

    pub fn manifest(&self) -> String {
        let listing = |(id, blob): &(FileId, Blob)| Listing {
            id: *id,
            size: blob.size() as u64,
            media_type: blob.type_(),
        };
        let (view, files) = (settings::tree_of(&self.view), self.files.iter().map(listing).collect());
        serde_json::to_string(&Manifest { version: VERSION, view, shelf: self.shelf.clone(), files })
            .unwrap_or_default()
    }

    /// The files' bytes are not copied, so this takes no time however large they are.
    pub fn to_file(&self) -> Option<Blob> {
        let manifest = self.manifest() + "\n";
        let parts = Array::of1(&format!("{SIGNATURE} {VERSION} {}\n{manifest}", manifest.len()).into());
        self.files.iter().for_each(|(_, blob)| _ = parts.push(blob));
        Blob::new_with_blob_sequence(&parts).ok()
    }

    pub fn from_store(manifest: &str, blobs: Vec<Blob>) -> Result<Opened, Flaw> {
        let manifest = Manifest::parse(manifest.as_bytes())?;
        let is_whole = blobs.len() == manifest.files.len() && blobs.iter().all(|blob| blob.is_object());
        is_whole.then(|| manifest.with(blobs)).ok_or(Flaw::Damaged)
    }

    pub async fn from_file(file: &Blob) -> Result<Opened, Flaw> {
        let head = bytes(file, 0.0, LONGEST_FIRST_LINE).await?;
        let line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let mut words = str::from_utf8(line).unwrap_or_default().split(' ');
        words.next().filter(|word| *word == SIGNATURE).ok_or(Flaw::Foreign)?;
        Flaw::check_version(words.next().unwrap_or_default())?;
        let length = words.next().and_then(|length| length.parse::<u32>().ok()).ok_or(Flaw::Damaged)?;
        if f64::from(length) > LONGEST_MANIFEST {
            return Err(Flaw::TooLarge);
        }
        let start = line.len() as f64 + 1.0;
        let mut end = start + f64::from(length);
        let manifest = Manifest::parse(&bytes(file, start, end).await?)?;
        if end + manifest.files.iter().map(|listing| listing.size as f64).sum::<f64>() != file.size() {
            return Err(Flaw::Damaged);
        }
        let mut blobs = Vec::new();
        for listing in &manifest.files {
            let start = end;
            end += listing.size as f64;
            // A copy, since a File goes stale when it changes on disk, as it does when the project is saved over it.
            let content = Array::of1(&read(file, start, end).await?);
            let options = web_sys::BlobPropertyBag::new();
            options.set_type(&listing.media_type);
            blobs.push(
                Blob::new_with_buffer_source_sequence_and_options(&content, &options)
                    .map_err(|_| Flaw::TooLarge)?,
            );
        }
        Ok(manifest.with(blobs))
    }
}

impl Manifest {
    fn parse(json: &[u8]) -> Result<Self, Flaw> {
        let json = str::from_utf8(json).map_err(|_| Flaw::Damaged)?;
        // The version comes first, as a newer manifest may have another shape.
        let tree: Value = serde_json::from_str(json).map_err(|_| Flaw::Damaged)?;
        Flaw::check_version(&tree["version"].to_string())?;
        let manifest: Self = serde_json::from_str(json).map_err(|_| Flaw::Damaged)?;
        (manifest.files.len().max(manifest.shelf.files.len()) <= MOST_FILES)
            .then_some(manifest)
            .ok_or(Flaw::TooLarge)
    }

    fn with(self, blobs: Vec<Blob>) -> Opened {
        let (view, ignored) = settings::read(&self.view);
        let files = self.files.iter().map(|listing| listing.id).zip(blobs).collect();
        (Project { view, shelf: self.shelf, files }, ignored)
    }
}

async fn read(file: &Blob, start: f64, end: f64) -> Result<wasm_bindgen::JsValue, Flaw> {
    let part = file.slice_with_f64_and_f64(start, end).map_err(|_| Flaw::Damaged)?;
    JsFuture::from(part.array_buffer()).await.map_err(|_| Flaw::Damaged)
}

async fn bytes(file: &Blob, start: f64, end: f64) -> Result<Vec<u8>, Flaw> {
    Ok(Uint8Array::new(&read(file, start, end).await?).to_vec())
}
