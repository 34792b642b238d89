//! Reads a start from a table of coordinates.

use likeness::Progress;
use likeness::dataset::Data;
use likeness::mds::{MAX_DIMS, Points};
use likeness::rdm::labels;
use likeness::read::{self, File, Kind, ReadOptions};
use likeness_protocol::Failure;
use likeness_protocol::map::CoordinatesQuery;

use crate::worker::{Result, Serve, Task};

impl Serve for CoordinatesQuery {
    async fn serve(self, _: &Task<Self>, progress: Progress) -> Result<Points> {
        let problem = |problem: String| Failure::new(format!("{}: {problem}", self.name));
        let files = [File { name: self.name.clone(), bytes: self.bytes }];
        let options = ReadOptions { kind: Some(Kind::Patterns), ..ReadOptions::default() };
        let datasets = read::read(&files, &options, progress).await?;
        let Some((Data::Patterns(table), named)) =
            datasets.first().map(|dataset| (&dataset.data, &dataset.labels))
        else {
            return Err(problem("give a row for each item and a column for each dimension.".into()));
        };
        let ((height, dims), items) = (table.values.dim(), self.labels.len());
        if height != items || dims > MAX_DIMS {
            return Err(problem(format!(
                "this is {height} × {dims}, and the map needs {items} rows of 1 to {MAX_DIMS} coordinates."
            )));
        }
        let shared = labels::Matching::new(&[&self.labels, named])?.shared();
        if shared.labels.len() < items {
            return Err(problem(format!(
                "only {} of its labels are among the map’s {items} items.",
                shared.labels.len()
            )));
        }
        if let Some(((row, _), _)) = table.values.indexed_iter().find(|(_, value)| value.is_nan()) {
            return Err(problem(format!("row {} lacks a coordinate.", row + 1)));
        }
        Ok(Points::from_fn(items, dims, |item, axis| table.values[[shared.places[1][item], axis]]))
    }
}
