//! Reads the shelf's files, and keeps their datasets.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use likeness::dataset::Data;
use likeness::read::{self, File, Kind, ReadOptions};
use likeness::{Dataset, Progress};
use likeness_protocol::Origin;
use likeness_protocol::files::{Catalogue, Entry, FileId, Shelf};

use super::{Handler, Result, Serve, Task, handler};

pub const HANDLERS: &[Handler] = &[handler::<Shelf>()];

#[derive(Default)]
pub struct Library {
    bytes: RefCell<BTreeMap<FileId, Vec<u8>>>,
    datasets: RefCell<BTreeMap<u64, Rc<Dataset>>>,
}

impl Library {
    pub fn add_file(&self, id: FileId, bytes: Vec<u8>) {
        self.bytes.borrow_mut().insert(id, bytes);
    }

    pub fn dataset(&self, stamp: u64) -> Option<Rc<Dataset>> {
        self.datasets.borrow().get(&stamp).cloned()
    }
}

impl Serve for Shelf {
    async fn serve(self, task: &Task<Self>, progress: Progress) -> Result<Catalogue> {
        let (mut catalogue, mut kept) = (Catalogue::default(), BTreeMap::new());
        for (index, file) in self.files.iter().enumerate() {
            let bytes = task.library.bytes.borrow().get(&file.id).cloned().unwrap_or_default();
            let files = [File { name: file.name.clone(), bytes }];
            match read::read(&files, &ReadOptions::default(), progress.stage(index, self.files.len())).await {
                Ok(datasets) => {
                    for (stamp, dataset) in (u64::from(file.id) << 32..).zip(datasets) {
                        catalogue.entries.push(Arc::new(entry(file.id, stamp, &dataset)));
                        kept.insert(stamp, Rc::new(dataset));
                    }
                }
                Err(error) => catalogue.refused.push((file.id, error.to_string())),
            }
        }
        task.cache.retain(|stamp| kept.contains_key(&stamp));
        task.library.datasets.replace(kept);
        Ok(catalogue)
    }
}

fn entry(file: FileId, stamp: u64, dataset: &Dataset) -> Entry {
    Entry {
        id: stamp.to_string(),
        file,
        name: dataset.name.clone(),
        origin: Origin::Dataset(stamp),
        kind: match dataset.data {
            Data::Patterns(_) => Kind::Patterns,
            Data::Similarity { .. } => Kind::Similarity,
            Data::Dissimilarity(_) => Kind::Dissimilarity,
        },
        labels: dataset.labels.clone().into(),
        categories: dataset.categories.clone(),
        sentence: format!("{} items", dataset.labels.len()),
        notes: dataset.notes.clone(),
        questions: dataset.questions.clone(),
        members: Vec::new(),
    }
}
