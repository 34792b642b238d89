//! Collects responses about pairs, and makes a matrix of each rater's means.

use ndarray::Array2;

use super::Context;
use super::register::Register;
use crate::dataset::{Data, Proximities};
use crate::rdm::labels::quoted;
use crate::read::error::{Outcome, Problem};
use crate::read::limits::{MAX_VALUES, check_items};
use crate::{Dataset, MAX_ITEMS};

#[derive(Default)]
pub struct Tally {
    items: Register,
    raters: Register,
    responses: Vec<Vec<(usize, usize, f64)>>,
}

impl Tally {
    pub fn item(&mut self, label: &str) -> Outcome<usize> {
        let number = self.items.number(label);
        if number < MAX_ITEMS { Ok(number) } else { Err(Problem::TooManyItems(number + 1)) }
    }

    pub fn rater(&mut self, name: &str) -> usize {
        // A rater's rows mostly come together.
        if self.raters.names.last().is_some_and(|last| last == name) {
            return self.raters.names.len() - 1;
        }
        let rater = self.raters.number(name);
        self.responses.resize_with(self.raters.names.len(), Vec::new);
        rater
    }

    pub fn add(&mut self, rater: usize, from: usize, to: usize, value: f64) {
        self.responses[rater].push((from, to, value));
    }

    /// Survey tools write −99 or −999 for a question that was seen and not answered.
    fn drop_refusals(&mut self, context: &mut Context) {
        let is_code = |value: f64| value == -99.0 || value == -999.0;
        let values = || self.responses.iter().flatten().map(|(.., value)| *value);
        if values().any(is_code) && values().all(|value| is_code(value) || value >= -10.0) {
            self.responses.iter_mut().for_each(|responses| responses.retain(|(.., value)| !is_code(*value)));
            context.note("Answers of −99 or −999 were taken to be missing.");
        }
    }

    /// Adds a dataset for each rater who answered, on the items which that rater saw.
    pub async fn finish(mut self, context: &mut Context<'_>) -> Outcome<()> {
        self.drop_refusals(context);
        self.items.ask_about_strays(context);
        let labels = without_folders(self.items.names);
        let mut room = MAX_VALUES;
        let mut silent = vec![];
        for (name, responses) in self.raters.names.into_iter().zip(&self.responses) {
            let mut is_seen = vec![false; labels.len()];
            responses.iter().for_each(|&(from, to, _)| (is_seen[from], is_seen[to]) = (true, true));
            let seen: Vec<_> = (0..labels.len()).filter(|&item| is_seen[item]).collect();
            if seen.len() < 2 && self.responses.len() > 1 {
                silent.extend((!name.is_empty()).then_some(name));
                continue;
            }
            check_items(seen.len())?;
            room = room.checked_sub(seen.len().pow(2)).ok_or(Problem::TooManyValues)?;
            let data = Data::Dissimilarity(Proximities::Square(means(responses, &seen).into_shared()));
            let labels = seen.iter().map(|&item| labels[item].clone()).collect();
            context.add(Dataset::new(name, labels, data))?;
            context.progress.reach(1.0).await;
        }
        if !silent.is_empty() {
            context.note(format!("Left out for giving no answers: {}.", quoted(&silent)));
        }
        Ok(())
    }
}

/// The mean response in each direction of each pair of the items that were seen.
fn means(responses: &[(usize, usize, f64)], seen: &[usize]) -> Array2<f64> {
    let mut sums = Array2::<f64>::zeros((seen.len(), seen.len()));
    let mut counts = vec![0u32; sums.len()];
    let mut places = vec![0; seen.last().map_or(0, |last| last + 1)];
    seen.iter().enumerate().for_each(|(place, &item)| places[item] = place);
    for &(from, to, value) in responses {
        let (row, column) = (places[from], places[to]);
        sums[[row, column]] += value;
        counts[row * seen.len() + column] += 1;
    }
    sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum /= f64::from(count));
    sums
}

/// "img/tiger.png" is "tiger.png", where all the labels are files and stay distinct without their folders.
fn without_folders(labels: Vec<String>) -> Vec<String> {
    let short: Vec<String> =
        labels.iter().map(|label| label.rsplit(['/', '\\']).next().unwrap_or(label).into()).collect();
    let are_files = short.iter().all(|name| name.contains('.'));
    if are_files && super::items::distinct(&short) == labels.len() { short } else { labels }
}
