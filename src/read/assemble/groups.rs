//! Which sources are raters of one study, and the kind and top of scale that they share.

use std::collections::HashSet;

use super::Draft;
use super::kind::{self, Diagonal, Verdict};
use crate::Progress;
use crate::dataset::Data;
use crate::read::accents::key;
use crate::read::names::{self, LAYER, RATER};
use crate::read::plan::{Kind, Layout};
use crate::read::source::Content;

/// A draft of proximities, as far as it bears on grouping.
struct Candidate {
    draft: usize,
    verdict: Verdict,
    items: HashSet<String>,
    top: f64,
    /// Whether it is people's responses, by its layout or its round numbers.
    is_ratings: bool,
    is_model: bool,
    /// Its name without numbers.
    stem: String,
}

/// Settles every draft's kind and scale, and returns the drafts of each group.
pub async fn form(drafts: &mut [Draft<'_>], progress: &Progress) -> Vec<Vec<usize>> {
    let mut sets: Vec<Vec<Candidate>> = vec![];
    for (index, draft) in drafts.iter().enumerate() {
        if matches!(draft.datasets[0].data, Data::Patterns(_)) {
            continue;
        }
        let candidate = Candidate::new(index, draft);
        let fits = |set: &&mut Vec<Candidate>| {
            drafts[set[0].draft].entry.batch == draft.entry.batch
                && set[0].belongs_with(&candidate)
                && set.iter().all(|other| !other.contradicts(&candidate))
        };
        match sets.iter_mut().find(fits) {
            Some(set) => set.push(candidate),
            None => sets.push(vec![candidate]),
        }
        progress.reach(1.0).await;
    }
    sets.iter().for_each(|set| settle(set, drafts));
    sets.retain(|set| set.len() > 1 || (drafts[set[0].draft].datasets.len() > 1 && !set[0].is_model));
    sets.into_iter().map(|set| set.into_iter().map(|candidate| candidate.draft).collect()).collect()
}

impl Candidate {
    fn new(index: usize, draft: &Draft) -> Self {
        let source = draft.entry.source;
        let mut verdict = kind::judge(&draft.datasets.iter().collect::<Vec<_>>(), draft.contents.hint);
        if let Some(kind) = draft.entry.plan.kind.filter(|kind| *kind != Kind::Patterns) {
            verdict = Verdict { kind, is_firm: true, question: None, ..verdict };
        }
        let name = format!("{} {}", source.base_name(), source.part);
        let is_coarse = draft.facts.iter().all(|facts| facts.is_coarse);
        let is_ratings = match draft.entry.reading.outline.layout {
            Layout::Survey | Layout::Triplets | Layout::Sort => true,
            Layout::Pairs => is_coarse || verdict.kind == Kind::Similarity,
            _ => is_coarse && matches!(source.content, Content::Table(_)),
        };
        let members = draft.datasets.iter().map(|dataset| dataset.name.as_str());
        Self {
            draft: index,
            verdict,
            items: draft
                .datasets
                .iter()
                .flat_map(|dataset| &dataset.labels)
                .map(|label| key(label))
                .collect(),
            top: top([draft]),
            is_ratings,
            is_model: members.chain([name.as_str()]).any(|name| names::mentions(name, LAYER)),
            stem: names::stem(&name),
        }
    }

    fn belongs_with(&self, other: &Self) -> bool {
        let shared = self.items.intersection(&other.items).count();
        let same_items = 5 * shared >= 4 * self.items.len().max(other.items.len());
        // A cautious rater may use 1 to 3 of seven points, but ratings out of 10 and out of 100 are two scales.
        let same_scale = self.top.max(other.top) < 4.0 * self.top.min(other.top);
        let are_subjects = self.stem == other.stem
            && [RATER, "s p"].into_iter().any(|words| names::mentions(&self.stem, words));
        let are_people = are_subjects || (self.is_ratings && other.is_ratings);
        same_items && same_scale && are_people && !self.is_model && !other.is_model
    }

    fn contradicts(&self, other: &Self) -> bool {
        let (a, b) = (&self.verdict, &other.verdict);
        let has_diagonal = a.diagonal != Diagonal::Absent || b.diagonal != Diagonal::Absent;
        a.kind != b.kind && ((a.is_firm && b.is_firm) || (a.diagonal != b.diagonal && has_diagonal))
    }
}

/// 1 where all the values lie in [−1, 1], and otherwise the largest.
fn top<'a>(drafts: impl IntoIterator<Item = &'a Draft<'a>>) -> f64 {
    let facts = drafts.into_iter().flat_map(|draft| &draft.facts);
    let (low, high) = facts
        .fold((0.0f64, f64::NEG_INFINITY), |(low, high), facts| (low.min(facts.low), high.max(facts.high)));
    if low.abs().max(high) <= 1.0 + 1e-6 { 1.0 } else { high }
}

fn settle(set: &[Candidate], drafts: &mut [Draft]) {
    let members = || set.iter().map(|candidate| &drafts[candidate.draft]);
    let verdict = match set.iter().find(|candidate| candidate.verdict.is_firm || set.len() == 1) {
        Some(candidate) => candidate.verdict.clone(),
        None => {
            let datasets: Vec<_> = members().flat_map(|draft| &draft.datasets).collect();
            kind::judge(&datasets, members().find_map(|draft| draft.contents.hint))
        }
    };
    let top = members().find_map(|draft| draft.entry.plan.top).unwrap_or_else(|| top(members()));
    for candidate in set {
        let draft = &mut drafts[candidate.draft];
        for (dataset, facts) in draft.datasets.iter_mut().zip(&draft.facts) {
            dataset.questions.extend(verdict.question.clone());
            if let (Data::Dissimilarity(values), Kind::Similarity) = (&dataset.data, verdict.kind) {
                dataset.data =
                    Data::Similarity { values: values.clone(), top, conversion: draft.entry.plan.conversion };
                if facts.high > top + 1e-6 * top.abs() {
                    dataset.notes.push(format!(
                        "Some ratings pass the top of the scale, {top}; the largest is {}.",
                        facts.high
                    ));
                }
            }
        }
    }
}

/// The file or folder that a group came from, or its first file and how many more.
pub fn name(set: &[usize], drafts: &[Draft], names: &[String]) -> String {
    let file = |&draft: &usize| drafts[draft].entry.source.file.as_str();
    let first = file(&set[0]);
    match first.split_once('/') {
        _ if set.len() == 1 => names[set[0]].clone(),
        _ if set.iter().all(|draft| file(draft) == first) => first.into(),
        Some((folder, _)) if set.iter().all(|draft| file(draft).split('/').next() == Some(folder)) => {
            folder.into()
        }
        _ => format!("{first} and {} more", set.len() - 1),
    }
}
