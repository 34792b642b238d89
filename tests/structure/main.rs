mod axioms;
mod reality;
mod support;
mod trees;
