use super::labels::Matching;
use super::{Rdm, RdmError, triangle};
use crate::{Progress, Result};

/// The plain mean of each pair, matched by label, over the union of the items. A pair's mean skips the RDMs that
/// lack it, and a pair that none has is missing.
pub async fn average(rdms: &[&Rdm], progress: Progress) -> Result<Rdm> {
    if rdms.is_empty() {
        return Err(RdmError::NothingToAverage.into());
    }
    let lists: Vec<&[String]> = rdms.iter().map(|rdm| rdm.labels()).collect();
    let Matching { labels, places, .. } = Matching::new(&lists)?;
    let items = labels.len();
    Rdm::check_size(items)?;
    let mut values = Vec::with_capacity(triangle::len(items));
    for item in 0..items {
        let mut totals = vec![(0.0, 0.0); items - item - 1];
        for (rdm, places) in rdms.iter().zip(&places) {
            add_row(&mut totals, rdm, &places[item..]);
        }
        values.extend(totals.iter().map(|(sum, count)| sum / count));
        progress.count(values.len(), triangle::len(items)).await;
    }
    Rdm::new(format!("Mean of {}", rdms.len()), labels, values)
}

/// Adds the pairs of the first of `places` with each of the others to their sums and counts.
fn add_row(totals: &mut [(f64, f64)], rdm: &Rdm, places: &[Option<usize>]) {
    let Some(a) = places[0] else { return };
    for ((sum, count), b) in totals.iter_mut().zip(&places[1..]) {
        if let Some(value) = b.map(|b| rdm.get(a, b)).filter(|value| !value.is_nan()) {
            *sum += value;
            *count += 1.0;
        }
    }
}
