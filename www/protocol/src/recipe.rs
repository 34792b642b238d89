use likeness::rdm::RdmOptions;
use serde::{Deserialize, Serialize};

/// How to make an RDM from what the worker holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub origin: Origin,
    pub options: RdmOptions,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// A dataset's stamp, which changes whenever its content does.
    Dataset(u64),
    Average(Vec<Origin>),
}

impl Origin {
    pub fn stamps(&self) -> Vec<u64> {
        match self {
            Self::Dataset(stamp) => vec![*stamp],
            Self::Average(members) => members.iter().flat_map(Self::stamps).collect(),
        }
    }
}
