use serde::{Deserialize, Serialize};

use super::agreement::Scored;
use super::sample::Sample;
use super::scores::Column;
use super::{Method, Shared};
use crate::{Progress, Rdm, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CompareOptions {
    pub method: Method,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub value: f64,
    /// How many pairs both RDMs have.
    pub pairs: usize,
    pub shared: Shared,
}

/// Compares the upper triangles of two RDMs, on the items and pairs that both have.
pub async fn compare(a: &Rdm, b: &Rdm, options: &CompareOptions, progress: Progress) -> Result<Comparison> {
    let two = Two::new([a, b], options.method, &progress.part(0.0, 0.7)).await?;
    Ok(two.compare(&progress.part(0.7, 1.0)).await?.0)
}

/// Two RDMs on their shared items.
pub(super) struct Two<'a> {
    names: [&'a str; 2],
    pub shared: Shared,
    pub columns: Vec<Column<'a>>,
    pub sample: Sample,
}

impl<'a> Two<'a> {
    pub async fn new(rdms: [&'a Rdm; 2], method: Method, progress: &Progress) -> Result<Self> {
        let (shared, columns) = Shared::columns(&rdms, method, progress).await?;
        Ok(Self { names: rdms.map(|rdm| &*rdm.name), sample: Sample::whole(shared.items()), shared, columns })
    }

    pub async fn compare(&self, progress: &Progress) -> Result<(Comparison, [Scored<'_>; 2])> {
        let a = Scored::new(&self.columns[0], &self.sample, &progress.stage(0, 3)).await;
        let b = Scored::new(&self.columns[1], &self.sample, &progress.stage(1, 3)).await;
        let agreement = a.agreement(&b, &progress.stage(2, 3)).await;
        let value = agreement.checked(self.names, a.column.method)?;
        Ok((Comparison { value, pairs: agreement.pairs, shared: self.shared.clone() }, [a, b]))
    }
}
