//! The shelf's pictures, as thumbnails or as datasets of pixels.

use std::rc::Rc;

use likeness::Progress;
use likeness::read::{self, Album, Assembly, Thumbnail};
use likeness_protocol::files::{Catalogue, Shelf, Side, Thumbnails};

use super::library::Read;
use crate::worker::{Result, Serve, Task};

/// A dataset of pixels counts as a table of its first picture's file, at a place that no real table has.
const PLACE_OF_PIXELS: usize = 1 << 30;

impl Serve for Thumbnails {
    async fn serve(self, task: &Task<Self>, _: Progress) -> Result<Vec<Option<Thumbnail>>> {
        let shelved = task.library.shelved();
        let found = album(&shelved.pictures).thumbnails(&self.labels);
        Ok(found.into_iter().map(Option::<&Thumbnail>::cloned).collect())
    }
}

fn album(pictures: &[Read]) -> Album<'_> {
    Album::of(pictures.iter().map(|read| &*read.source))
}

fn batches(pictures: &[Read]) -> impl Iterator<Item = &[Read]> {
    pictures.chunk_by(|a, b| a.batch == b.batch)
}

/// Changes whenever the pictures do.
fn fingerprint(pictures: &[Read]) -> u64 {
    pictures.iter().fold(pictures.len() as u64, |hash, read| hash.rotate_left(7) ^ read.fingerprint)
}

/// A dataset of pixels for each drop of pictures that came for none of the data at hand. Data that comes later
/// takes them as thumbnails, and leaves that dataset be.
pub async fn as_pixels(
    shelf: &Shelf,
    pictures: &[Read],
    (sources, assembly): (&[Read], &Assembly),
    progress: Progress,
) -> Vec<Read> {
    let mut reads = Vec::new();
    for together in batches(pictures) {
        let (id, batch) = ((together[0].id.0, PLACE_OF_PIXELS), together[0].batch);
        let at_hand = assembly.found.iter().filter(|found| sources[found.entry].batch <= batch);
        let datasets: Vec<_> = at_hand.map(|found| &found.dataset).collect();
        if let Some(source) = album(together).pixels(&datasets, progress.clone()).await {
            let plan = shelf.plan(id);
            let reading = Rc::new(read::interpret(&source, &plan, progress.clone()).await);
            reads.push(Read {
                id,
                batch,
                fingerprint: fingerprint(together),
                source: Rc::new(source),
                plan,
                reading,
            });
        }
    }
    reads
}

/// Lists the drops of pictures that are no dataset themselves.
pub fn report(pictures: &[Read], (sources, assembly): (&[Read], &Assembly), catalogue: &mut Catalogue) {
    catalogue.album = (!pictures.is_empty()).then(|| fingerprint(pictures));
    let holds_data = |file| sources.iter().any(|read| read.id.0 == file);
    for together in batches(pictures).filter(|together| !holds_data(together[0].id.0)) {
        let album = album(together);
        catalogue.sides.push(Side {
            source: together[0].id,
            name: if let [one] = together {
                one.source.name()
            } else {
                format!("{} pictures", album.count())
            },
            is_joined: assembly.found.iter().any(|found| album.illustrates(&found.dataset)),
            pictures: together.iter().map(|read| read.id.0).filter(|&file| !holds_data(file)).collect(),
        });
    }
}
