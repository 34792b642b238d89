//! The tree, its clusters, and whether they are real.

mod agreement;
mod clusters;
mod panel;
mod playback;
mod reading;
mod reality;

use agreement::AgreementPanel;
use clusters::Clusters;
use likeness::cluster::Linkage;
use panel::TreePanel;
pub use reality::Resample;
use reality::{CloudsPanel, StabilityPanel};

use crate::explore::map::MapPanel;
use crate::prelude::*;

const LINKAGES: [(Linkage, &str); 5] = [
    (Linkage::Single, "Single"),
    (Linkage::Complete, "Complete"),
    (Linkage::Average, "Average"),
    (Linkage::Weighted, "Weighted"),
    (Linkage::Ward, "Ward"),
];

/// As it stands in a sentence.
fn linkage_name(linkage: Linkage) -> String {
    let name = LINKAGES.iter().find(|(other, _)| *other == linkage).map_or("", |(_, name)| name);
    if linkage == Linkage::Ward { name.into() } else { name.to_lowercase() }
}

#[component]
pub fn TreeLens() -> impl IntoView {
    let clusters = Clusters::new();
    view! {
        <TreePanel clusters />
        <MapPanel />
        <div class="strip clusters">
            <AgreementPanel clusters />
            <StabilityPanel clusters />
            <CloudsPanel clusters />
        </div>
    }
}
