//! Files to datasets, in three stages that a host can cache one by one:
//!
//! 1. [`open`]: a file's bytes become its [`Source`]s, which are tables and arrays.
//! 2. [`interpret`]: a source and the user's [`Plan`] become a [`Reading`]. What the plan leaves open is detected.
//! 3. [`assemble`]: readings become datasets. Labels join their matrices, and raters form groups with one scale.
//!
//! [`read`] does all three.

mod album;
mod assemble;
mod error;
mod format;
#[cfg(feature = "formats")]
mod heavy;
mod layout;
mod limits;
mod names;
mod plan;
mod source;
mod table;

pub use album::{Album, Picture, Thumbnail};
pub use assemble::{Assembly, Entry, Found, Group, Use, assemble};
pub use error::{Place, Problem, ReadError};
pub use format::{Decoder, may_hold_data, open};
#[cfg(feature = "formats")]
pub use heavy::decode;
pub use layout::{Reading, interpret};
pub use limits::{MAX_BYTES, MAX_VALUES};
pub use names::is_picture;
pub use plan::{Correction, Decimal, Header, Kind, Layout, Outline, Plan, Role};
use serde::{Deserialize, Serialize};
pub use source::{Array, Content, Part, Source};
pub use table::Table;
pub use table::cell::is_missing;

use crate::{Dataset, Error, Progress, Result};

#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Decisions that hold for every file of one call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ReadOptions {
    pub kind: Option<Kind>,
    pub top: Option<f64>,
    /// Whether the items are in the columns.
    pub transpose: Option<bool>,
    pub layout: Option<Layout>,
    pub decimal: Option<Decimal>,
}

impl ReadOptions {
    fn plan(&self) -> Result<Plan> {
        let Self { kind, top, transpose, layout, decimal } = *self;
        Error::require(top.is_none_or(f64::is_finite), "top", "a finite number")?;
        Ok(Plan { kind, top, transpose, layout, decimal, ..Plan::default() })
    }
}

/// The datasets of text files, NumPy files and zips of them. For the other formats, see [`read_with`].
pub async fn read(files: &[File], options: &ReadOptions, progress: Progress) -> Result<Vec<Dataset>> {
    let assembly = read_with(files, options, &|_| Err(Problem::NoDecoder), progress).await?;
    Ok(assembly.found.into_iter().map(|found| found.dataset).collect())
}

/// Reads files that were given together. It fails if any of them does.
pub async fn read_with(
    files: &[File],
    options: &ReadOptions,
    decoder: Decoder<'_>,
    progress: Progress,
) -> Result<Assembly> {
    let plan = options.plan()?;
    let mut sources = vec![];
    for (index, file) in files.iter().enumerate() {
        let progress = progress.part(0.0, 0.9).stage(index, files.len());
        let opened = open(&file.name, &file.bytes, decoder, progress.part(0.0, 0.5)).await?;
        let count = opened.len();
        for (part, source) in opened.into_iter().enumerate() {
            let reading = interpret(&source, &plan, progress.part(0.5, 1.0).stage(part, count)).await;
            sources.push((index, source, reading));
        }
    }
    let (pictures, mut sources): (Vec<_>, Vec<_>) =
        sources.into_iter().partition(|(_, source, _)| source.is_picture());
    let mut assembly = assemble(&entries_of(&sources, &plan), progress.part(0.9, 1.0)).await;
    let (album, progress) =
        (Album::of(pictures.iter().map(|(_, source, _)| source)), progress.part(1.0, 1.0));
    let datasets: Vec<_> = assembly.found.iter().map(|found| &found.dataset).collect();
    if let Some(pixels) = album.pixels(&datasets, progress.clone()).await {
        let reading = interpret(&pixels, &Plan::default(), progress.clone()).await;
        sources.push((files.len(), pixels, reading));
        assembly = assemble(&entries_of(&sources, &plan), progress).await;
    } else if let (true, Some((_, picture, _))) = (sources.is_empty(), pictures.first()) {
        return Err(picture.error(Problem::FewPictures).into());
    }
    let entries = entries_of(&sources, &plan);
    for (entry, used) in entries.iter().zip(&assembly.uses) {
        match used {
            Use::Failed(error) => return Err(error.clone().into()),
            Use::Waiting if assembly.found.is_empty() => {
                return Err(entry.source.error(Problem::NoData).into());
            }
            _ => {}
        }
    }
    Ok(assembly)
}

fn entries_of<'a>(sources: &'a [(usize, Source, Reading)], plan: &'a Plan) -> Vec<Entry<'a>> {
    sources
        .iter()
        .map(|(file, source, reading)| Entry { source, plan, reading, file: *file, batch: 0 })
        .collect()
}
