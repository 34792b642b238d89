//! Whether a table writes 1,234.5 or 1.234,5.

use super::{Table, cell, spread};
use crate::read::plan::Decimal;

/// The likelier convention, and a question where the table's own numbers do not settle it.
pub fn detect(table: &Table) -> (Decimal, Option<String>) {
    let (mut points, mut commas, mut hundreds) = (0, 0, 0);
    let mut either = None;
    // Spreadsheets and comma-separated files write their decimals with points.
    let points_are_decimal = matches!(table.separator, None | Some(b','));
    let rows = spread(table.rows(), 200);
    for text in rows.flat_map(|row| spread(table.len(row), 40).map(move |column| table.cell(row, column))) {
        match (cell::number(text, Decimal::Point), cell::number(text, Decimal::Comma)) {
            (Some(_), None) => points += 1,
            (None, Some(_)) => commas += 1,
            (Some(a), Some(b)) if a == b => hundreds += usize::from((100.0..1000.0).contains(&a.abs())),
            (Some(_), Some(_)) if points_are_decimal && text.contains('.') => points += 1,
            (Some(a), Some(_)) if !a.is_nan() => either = Some(text),
            _ => {}
        }
    }
    let by_majority = if commas > points { Decimal::Comma } else { Decimal::Point };
    let Some(text) = either.filter(|_| points + commas == 0) else { return (by_majority, None) };
    // Beside whole numbers such as 850, a mark is more likely to group thousands.
    let groups = hundreds > 0 || points_are_decimal;
    let decimal = if text.contains(',') == groups { Decimal::Point } else { Decimal::Comma };
    let ordinary = decimal == Decimal::Point && text.contains('.') && table.separator != Some(b';');
    let read = cell::number(text, decimal).unwrap_or_default();
    (
        decimal,
        (!ordinary)
            .then(|| format!("Is the mark in “{text}” for thousands or decimals? It was read as {read}.")),
    )
}
