use serde::{Deserialize, Serialize};

/// How a similarity `s` becomes a dissimilarity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Conversion {
    /// top − s
    #[default]
    Subtract,
    /// −ln(s / top)
    Log,
    /// √(2(1 − s / top))
    Chord,
}
