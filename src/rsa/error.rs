#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RsaError {}
