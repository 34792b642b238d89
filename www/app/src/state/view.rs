//! Every setting of the page, as one value that can be saved, linked to and taught from.

use std::collections::BTreeMap;

use likeness::dataset::Category;
use likeness::rdm::RdmOptions;
use likeness_protocol::files::EntryId;
use serde::{Deserialize, Serialize};

use super::ColourBy;
use crate::collect::CollectSettings;
use crate::compare::CompareSettings;
use crate::explore::{FitSettings, HeatmapSettings, Lens, MapSettings, MeasuresSettings, StructureSettings};
use crate::lessons::LessonSettings;
use crate::present::PresentSettings;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct View {
    pub tab: Tab,
    pub lens: Lens,
    /// The dataset or group on show. Without one, the first.
    pub entry: Option<EntryId>,
    /// How each entry's activations become dissimilarities. A group's members follow the group.
    pub rdm_options: BTreeMap<EntryId, RdmOptions>,
    /// Categories made on the page, such as clusters.
    pub added_categories: BTreeMap<EntryId, Vec<Category>>,
    pub colour_by: ColourBy,
    pub map: MapSettings,
    pub heatmap: HeatmapSettings,
    pub fit: FitSettings,
    pub measures: MeasuresSettings,
    pub structure: StructureSettings,
    pub compare: CompareSettings,
    pub lessons: LessonSettings,
    pub collect: CollectSettings,
    pub present: PresentSettings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tab {
    #[default]
    Explore,
    Compare,
    Lessons,
    Collect,
}
