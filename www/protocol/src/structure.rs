//! Queries of trees and axioms.
