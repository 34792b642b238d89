//! Readings to datasets: all that depends on more than one source.

mod facts;
mod groups;
mod join;
mod kind;

pub(super) use facts::Facts;
use serde::{Deserialize, Serialize};

use super::error::{Problem, ReadError};
use super::layout::items::Items;
use super::layout::{Contents, Reading};
use super::limits::check_items;
use super::plan::{Layout, Plan};
use super::source::Source;
use crate::rdm::leave_out;
use crate::{Dataset, Progress};

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub source: &'a Source,
    pub plan: &'a Plan,
    pub reading: &'a Reading,
    /// The same for the sources of one file, and of one zip.
    pub file: usize,
    /// The same for files that came together. Only those form groups by themselves.
    pub batch: usize,
}

impl Entry<'_> {
    /// Whether two entries are sheets or variables of one file.
    fn is_beside(&self, other: &Entry) -> bool {
        self.file == other.file && self.source.file == other.source.file
    }
}

#[derive(Clone, Debug, Default)]
pub struct Assembly {
    pub found: Vec<Found>,
    pub groups: Vec<Group>,
    /// One per entry.
    pub uses: Vec<Use>,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub dataset: Dataset,
    /// Its entry, and its place among that entry's datasets.
    pub entry: usize,
    pub member: usize,
    /// The labels before the plan renamed or left out any.
    pub labels_as_read: Vec<String>,
    facts: Facts,
    layout: Layout,
}

impl Found {
    /// One line that says how it was read.
    pub fn summary(&self) -> String {
        self.facts.summary(&self.dataset, self.layout)
    }

    /// How its similarities become dissimilarities, such as "7 − s".
    pub fn formula(&self) -> Option<String> {
        facts::formula(&self.dataset.data)
    }
}

/// Raters of the same items, who share one kind and one top of scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub name: String,
    /// Indices into [`Assembly::found`].
    pub members: Vec<usize>,
}

/// What became of an entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Use {
    Data,
    /// It labels or sorts the items of other entries.
    Joined,
    /// It is a file of labels that fits no data yet.
    Waiting,
    /// It is a part of a file that holds other data, such as a sheet of notes or a scalar.
    Skipped,
    Failed(ReadError),
}

/// An entry's datasets, while they are worked on.
struct Draft<'a> {
    entry: Entry<'a>,
    index: usize,
    contents: &'a Contents,
    datasets: Vec<Dataset>,
    facts: Vec<Facts>,
    labels_as_read: Vec<Vec<String>>,
}

pub async fn assemble(entries: &[Entry<'_>], progress: Progress) -> Assembly {
    let mut uses = vec![Use::Data; entries.len()];
    let mut drafts = vec![];
    for (index, &entry) in entries.iter().enumerate() {
        match &entry.reading.contents {
            Ok(contents) => {
                let (datasets, facts) = (contents.datasets.clone(), contents.facts.clone());
                drafts.push(Draft { entry, index, contents, datasets, facts, labels_as_read: vec![] });
            }
            Err(error) => uses[index] = Use::Failed(error.clone()),
        }
    }
    join::sides(&mut drafts, &mut uses);
    drafts.retain(|draft| uses[draft.index] == Use::Data);
    for (done, draft) in drafts.iter_mut().enumerate() {
        if let Err(problem) = draft.edit(progress.stage(done, entries.len())).await {
            uses[draft.index] = Use::Failed(draft.entry.source.error(problem));
        }
    }
    drafts.retain(|draft| uses[draft.index] == Use::Data);
    excuse(entries, &mut drafts, &mut uses);
    let sets = groups::form(&mut drafts, &progress).await;
    collect(drafts, &sets, uses)
}

impl Draft<'_> {
    /// Leaves out and renames items, as the plan says.
    async fn edit(&mut self, progress: Progress) -> Result<(), Problem> {
        let plan = self.entry.plan;
        for (dataset, facts) in self.datasets.iter_mut().zip(&mut self.facts) {
            self.labels_as_read.push(dataset.labels.clone());
            let gone: Vec<_> = (0..dataset.labels.len())
                .filter(|&item| plan.left_out.contains(&dataset.labels[item]))
                .collect();
            if !gone.is_empty() {
                check_items(dataset.labels.len() - gone.len())?;
                *dataset = leave_out(dataset, &gone);
                *facts = Facts::new(dataset, progress.clone()).await?;
            }
            if !plan.renamed.is_empty() {
                let new = |old: &String| {
                    plan.renamed
                        .iter()
                        .find(|(read, _)| read == old)
                        .map_or(old, |(_, new)| new)
                        .trim()
                        .into()
                };
                dataset.labels = Items::each_its_own(dataset.labels.iter().map(new).collect(), vec![]).labels;
            }
        }
        Ok(())
    }

    fn finish(self, name: &str, found: &mut Vec<Found>) {
        let (count, layout) = (self.datasets.len(), self.entry.reading.outline.layout);
        let each = self.datasets.into_iter().zip(self.facts).zip(self.labels_as_read);
        for (member, ((mut dataset, facts), labels_as_read)) in each.enumerate() {
            dataset.name = if count > 1 { format!("{name} · {}", dataset.name) } else { name.into() };
            let disagreements = facts.note(&dataset, layout);
            dataset.notes.extend(self.contents.notes.iter().cloned().chain(disagreements));
            dataset.questions.splice(..0, facts.question(&dataset));
            dataset.questions.extend_from_slice(&self.contents.questions);
            dataset.questions.retain(|_| !self.entry.plan.confirmed);
            found.push(Found { dataset, entry: self.index, member, labels_as_read, facts, layout });
        }
    }
}

/// Where a file holds data, its other parts are no fault. Those that may have been meant are noted.
fn excuse(entries: &[Entry], drafts: &mut [Draft], uses: &mut [Use]) {
    for (entry, used) in entries.iter().zip(uses) {
        let is_incidental = match used {
            Use::Failed(error) => {
                error.problem.is_incidental() && entry.plan.layout.is_none() && entry.plan.left_out.is_empty()
            }
            _ => *used == Use::Waiting,
        };
        if !is_incidental || drafts.iter().all(|draft| draft.entry.file != entry.file) {
            continue;
        }
        if let Use::Failed(error @ ReadError { problem: Problem::Pickle | Problem::Unsupported(_), .. }) =
            used
        {
            let siblings = drafts.iter_mut().filter(|draft| draft.entry.file == entry.file);
            siblings
                .flat_map(|draft| &mut draft.datasets)
                .for_each(|dataset| dataset.notes.push(format!("Skipped {error}")));
        }
        *used = Use::Skipped;
    }
}

/// `sets` are the drafts that form each group.
fn collect(drafts: Vec<Draft>, sets: &[Vec<usize>], uses: Vec<Use>) -> Assembly {
    // The sheet or variable is named only where the file has several.
    let name = |Draft { entry, .. }: &Draft| match drafts
        .iter()
        .filter(|other| other.entry.is_beside(entry))
        .count()
    {
        1 => entry.source.file.clone(),
        _ => entry.source.name(),
    };
    let names: Vec<String> = drafts.iter().map(name).collect();
    let group_names: Vec<_> = sets.iter().map(|set| groups::name(set, &drafts, &names)).collect();
    let (mut found, mut spans) = (vec![], vec![]);
    for (draft, name) in drafts.into_iter().zip(&names) {
        spans.push(found.len()..found.len() + draft.datasets.len());
        draft.finish(name, &mut found);
    }
    let members = |set: &[usize]| set.iter().flat_map(|&draft| spans[draft].clone()).collect();
    let groups =
        sets.iter().zip(group_names).map(|(set, name)| Group { name, members: members(set) }).collect();
    Assembly { found, groups, uses }
}
