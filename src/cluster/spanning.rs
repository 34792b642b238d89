//! Single linkage is the minimum spanning tree (Gower and Ross, 1969), found here by Prim's algorithm.

use super::ClusterError;
use super::linkage::disconnected;
use super::scan::{Rows, STEPS_PER_PAUSE, least};
use super::tree::Join;
use crate::{Progress, Rdm};

pub async fn joins(rdm: &Rdm, progress: &Progress) -> Result<Vec<Join>, ClusterError> {
    let (items, rows) = (rdm.items(), Rows::new(rdm));
    let mut outside: Vec<usize> = (1..items).collect();
    let mut reach = vec![f64::INFINITY; items - 1];
    let (mut joins, mut row, mut newest) = (Vec::with_capacity(items - 1), vec![], 0);
    while !outside.is_empty() {
        rows.gather(newest, &outside, &mut row);
        shorten(&mut reach, &row);
        let (place, height) = least(&reach).ok_or_else(|| disconnected(rdm, 0, outside[0]))?;
        reach.remove(place);
        // Once the joins are sorted, the newest item is in the same cluster as the true end of the edge.
        let next = outside.remove(place);
        joins.push(([newest, next], height));
        newest = next;
        if joins.len() % STEPS_PER_PAUSE == 0 {
            progress.reach(1.0 - (outside.len() as f64 / items as f64).powi(2)).await;
        }
    }
    Ok(joins)
}

/// A missing pair shortens nothing.
fn shorten(reach: &mut [f64], row: &[f64]) {
    for (reach, &value) in reach.iter_mut().zip(row) {
        *reach = if value < *reach { value } else { *reach };
    }
}
