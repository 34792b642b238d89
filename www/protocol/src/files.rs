//! The user's files, and what was read from them.

use std::sync::Arc;

use likeness::dataset::Category;
use likeness::read::Kind;
use serde::{Deserialize, Serialize};

use crate::{Origin, query};

pub type FileId = u32;

/// Names an entry across changes to how it is read, and across reloads.
pub type EntryId = String;

/// The files, and how to read them. With the files' bytes, it is all that a worker needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shelf {
    pub files: Vec<ShelvedFile>,
}
query!(Shelf => Catalogue, Setup);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShelvedFile {
    pub id: FileId,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    pub entries: Vec<Arc<Entry>>,
    /// The files that could not be read, each with the reason.
    pub refused: Vec<(FileId, String)>,
}

/// A dataset, or a group of them that stands for their average.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: EntryId,
    pub file: FileId,
    pub name: String,
    pub origin: Origin,
    pub kind: Kind,
    pub labels: Arc<[String]>,
    pub categories: Vec<Category>,
    /// How it was read.
    pub sentence: String,
    pub notes: Vec<String>,
    pub questions: Vec<String>,
    /// Empty unless it is a group.
    pub members: Vec<Arc<Entry>>,
}
