#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ClusterError {
    #[error(
        "{needs} needs every pair, and “{a}” with “{b}” is missing. \
         Single, complete and average linkage can make a tree from the pairs that are known."
    )]
    Missing { needs: &'static str, a: String, b: String },
    #[error(
        "No chain of known pairs leads from “{0}” to “{1}”, so no tree can join them. \
         Add pairs between their groups, or leave one group out."
    )]
    Disconnected(String, String),
    #[error("The dissimilarity of “{0}” and “{1}” is too large to square. Divide the table by a constant.")]
    TooLarge(String, String),
    #[error(
        "Merge {0} does not fit a tree: it must join two clusters that are still apart, no lower than the merge before."
    )]
    NotATree(usize),
    #[error("A tree of {items} items can be cut into 1 to {items} clusters, not {clusters}.")]
    NoSuchCut { items: usize, clusters: usize },
    #[error("Both groupings must be of the same items, but one has {0} and the other {1}.")]
    DifferentLengths(usize, usize),
    #[error("Testing clusters takes at least {0} items.")]
    TooFewItems(usize),
    #[error("Resampling raters takes at least 2 raters.")]
    TooFewRaters,
    #[error("Every pair is 0 apart, so there is nothing to separate.")]
    NoSpread,
    #[error("No resample had enough items and known pairs for this cut. Try fewer clusters.")]
    NoResample,
}
