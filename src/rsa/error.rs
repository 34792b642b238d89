use super::Method;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RsaError {
    #[error(
        "“{}” and “{}” have values for only {pairs} of the same pairs of items, and a comparison needs at least 3.",
        names[0], names[1]
    )]
    TooFewPairs { names: [String; 2], pairs: usize },
    #[error(
        "Items are matched by label, and {names} share {}. A comparison needs at least 3. \
         Check that the labels are spelled alike.",
        ["no items", "only 1 item", "only 2 items"][*shared]
    )]
    TooFewShared { names: String, shared: usize },
    #[error(
        "“{0}” is constant: it gives every shared pair the same dissimilarity, so it has no correlation with anything."
    )]
    Constant(String),
    #[error("“{0}” is 0 for every shared pair, so it has no cosine with anything.")]
    Zero(String),
    #[error("{what} needs at least 2 subjects or raters, and there is {}.", if *found == 1 { "only one" } else { "none" })]
    TooFewSubjects { what: &'static str, found: usize },
    #[error("No subject has 3 pairs in common with the others, so their agreement cannot be measured.")]
    NoOverlap,
    #[error("There is no {0} to compare. Give at least one.")]
    Nothing(&'static str),
}

impl RsaError {
    /// The named RDM has nothing that the method could compare.
    pub(super) fn flat(name: &str, method: Method) -> Self {
        if method.is_correlation() { Self::Constant(name.into()) } else { Self::Zero(name.into()) }
    }
}
