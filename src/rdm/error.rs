use crate::MAX_ITEMS;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RdmError {
    #[error("Dissimilarities need at least 2 items, and there is {}.", if *.0 == 1 { "only one" } else { "none" })]
    TooFewItems(usize),
    #[error("There are {0} items, and Likeness takes at most {MAX_ITEMS}.")]
    TooManyItems(usize),
    #[error("{items} labels need {expected} values, one per pair, but there are {found}.")]
    WrongLength { items: usize, expected: usize, found: usize },
    #[error("The dissimilarity of “{0}” and “{1}” is infinite.")]
    Infinite(String, String),
}
