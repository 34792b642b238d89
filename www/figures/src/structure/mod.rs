//! Figures of trees and axioms.
