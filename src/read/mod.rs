//! Files to datasets.

mod error;

pub use error::ReadError;
use ndarray::ArcArray2;
use serde::{Deserialize, Serialize};

use crate::dataset::{Data, Measurement, Patterns, Proximities, numbered_labels};
use crate::{Dataset, Progress, Result};

#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Patterns,
    Similarity,
    Dissimilarity,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ReadOptions {
    pub kind: Option<Kind>,
    pub top: Option<f64>,
    pub transpose: bool,
}

/// Reads CSV and TSV files that have one header row.
pub async fn read(files: &[File], options: &ReadOptions, progress: Progress) -> Result<Vec<Dataset>> {
    progress.reach(0.0).await;
    let named = |file: &File, problem| ReadError { file: file.name.clone(), problem }.into();
    files.iter().map(|file| table(file, options).map_err(|problem| named(file, problem))).collect()
}

fn table(file: &File, options: &ReadOptions) -> Result<Dataset, String> {
    let text = String::from_utf8_lossy(&file.bytes);
    let mut rows = text.lines().map(|line| line.split([',', '\t']).map(str::trim).collect::<Vec<_>>());
    let header = rows.next().ok_or("the file is empty.")?;
    let rows: Vec<_> = rows.filter(|row| row.len() == header.len()).collect();
    let run = header.iter().position(|name| *name == "run");
    let is_label = |&c: &usize| header[c].is_empty() || rows.iter().all(|row| row[c].parse::<f64>().is_err());
    let label = (0..header.len()).find(is_label);
    let channels: Vec<_> = (0..header.len()).filter(|&c| Some(c) != run && Some(c) != label).collect();
    let cells = rows.iter().flat_map(|row| channels.iter().map(|&c| row[c]));
    let number = |cell: &str| match cell {
        "" | "NA" | "-" => Ok(f64::NAN),
        _ => cell.parse().map_err(|_| format!("“{cell}” is not a number.")),
    };
    let values = cells.map(number).collect::<Result<Vec<f64>, _>>()?;
    let values =
        ArcArray2::from_shape_vec((rows.len(), channels.len()), values).map_err(|e| e.to_string())?;
    let names: Vec<String> = channels.iter().map(|&c| header[c].into()).collect();
    let mut labels = match label {
        Some(c) => rows.iter().map(|row| row[c].into()).collect(),
        None if values.is_square() => names.clone(),
        None => numbered_labels(rows.len()),
    };
    let guess = match values.first() {
        Some(0.0) if labels == names => Kind::Dissimilarity,
        Some(first) if labels == names && *first > 0.5 => Kind::Similarity,
        _ if labels == names => Kind::Dissimilarity,
        _ => Kind::Patterns,
    };
    let data = match options.kind.unwrap_or(guess) {
        Kind::Dissimilarity => Data::Dissimilarity(Proximities::Square(values)),
        Kind::Similarity => {
            let top = options.top.unwrap_or(values.fold(1.0, |top, value| value.max(top)));
            Data::Similarity { values: Proximities::Square(values), top, conversion: Default::default() }
        }
        Kind::Patterns => {
            let all = if run.is_some() { std::mem::take(&mut labels) } else { vec![] };
            let mut item = |label: String| {
                labels.iter().position(|known| *known == label).unwrap_or_else(|| {
                    labels.push(label);
                    labels.len() - 1
                })
            };
            let rows = run.map(|c| {
                let labelled = all.into_iter().zip(&rows);
                labelled.map(|(label, row)| Measurement { item: item(label), run: row[c].into() }).collect()
            });
            Data::Patterns(Patterns { values, rows })
        }
    };
    Ok(Dataset::new(&file.name, labels, data))
}
