//! Text with commas, semicolons, tabs or spaces between its cells.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{json, printed, separator};
use crate::Progress;
use crate::read::error::{Outcome, Problem};
use crate::read::limits::{Budget, MAX_CELLS};
use crate::read::table::Table;

/// Bytes between two reports of progress.
const STEP: usize = 1 << 18;

pub async fn read(bytes: &[u8], budget: &mut Budget, progress: Progress) -> Outcome<Table> {
    let text = decode(bytes);
    if text.bytes().take(4096).any(|byte| byte < 7) || text.starts_with("%PDF") || is_markup(&text) {
        return Err(Problem::NotATable);
    }
    if json::is_json(&text) {
        return json::read(&text, budget);
    }
    let text = printed::without_brackets(&text).map_or(text, Cow::Owned);
    let (separator, start) = separator::detect(&text);
    let text = if separator == b' ' && text.contains('\t') { text.replace('\t', " ").into() } else { text };
    let count = |mark: u8| memchr::memchr_iter(mark, text.as_bytes()).count();
    // Runs of spaces are one separator, so there the cells can only be counted as they are split.
    let cells = if separator == b' ' { 0 } else { count(separator) + count(b'\n') };
    if cells > MAX_CELLS {
        return Err(Problem::TooManyValues);
    }
    let mut table = Table::separated_by(Some(separator));
    table.reserve(text.len(), cells + 1);
    if separator == b' ' || memchr::memchr(b'"', text.as_bytes()).is_some() {
        split(&mut table, &text, (start, separator), budget, progress).await?;
    } else {
        split_plain(&mut table, &text, (start, separator), budget, progress).await?;
    }
    match table.rows() {
        0 => Err(Problem::Empty),
        _ if separator == b' ' => Ok(printed::tidy(table)),
        _ => Ok(table),
    }
}

/// The detector is slow, and learns nothing from numbers: it is shown the first words that are not ASCII.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut rest = bytes;
    for _ in 0..500 {
        let at = encoding_rs::Encoding::ascii_valid_up_to(rest);
        let word_end = rest[at..].iter().position(|byte| *byte < b'0').map_or(rest.len(), |end| at + end + 1);
        detector.feed(&rest[at.saturating_sub(8)..word_end.min(at + 4096)], false);
        rest = &rest[word_end..];
    }
    detector.feed(&[], true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// A web page saved in place of the file it showed, or a notebook.
fn is_markup(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(9).flat_map(char::to_lowercase).collect();
    ["<!doctype", "<html", "<?xml", "<svg", "{\\rtf"].iter().any(|mark| start.starts_with(mark))
}

pub fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).quoting(separator != separator::NONE);
    builder.from_reader(text.as_bytes())
}

/// Text without quotation marks needs no CSV parser, which takes four times as long.
async fn split_plain(
    table: &mut Table,
    text: &str,
    (start, separator): (usize, u8),
    budget: &mut Budget,
    progress: Progress,
) -> Outcome<()> {
    let (mut row, mut begin, mut reported) = (usize::from(start > 0), start, 0);
    while begin < text.len() {
        let rest = &text[begin..];
        let (line, after) =
            rest.split_at(memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len()));
        // The second half of a Windows line break starts no new row.
        row += usize::from(begin == 0 || !(text[..begin].ends_with('\r') && rest.starts_with('\n')));
        begin += line.len() + usize::from(!after.is_empty());
        let before = table.cells();
        table.push_line(line, separator);
        table.end_row(row);
        budget.take_values(&[(table.cells() - before) as u64])?;
        if begin - reported > STEP {
            reported = begin;
            progress.count(begin, text.len()).await;
        }
    }
    Ok(())
}

async fn split(
    table: &mut Table,
    text: &str,
    (start, separator): (usize, u8),
    budget: &mut Budget,
    progress: Progress,
) -> Outcome<()> {
    let (mut reader, mut record) = (reader(&text[start..], separator), csv::StringRecord::new());
    let (mut row, mut end, mut reported) = (usize::from(start > 0), start, 0);
    while reader.read_record(&mut record).map_err(Problem::damaged)? {
        let begin = std::mem::replace(&mut end, start + reader.position().byte() as usize);
        row += 1 + blank_lines(text.as_bytes(), begin);
        let before = table.cells();
        table.push_row(record.iter().filter(|cell| separator != b' ' || !cell.is_empty()), row);
        budget.take_values(&[(table.cells() - before) as u64])?;
        if end == text.len() && is_left_open(&text.as_bytes()[begin..], &record) {
            return Err(Problem::OpenQuote(row));
        }
        if end - reported > STEP {
            reported = end;
            progress.count(end, text.len()).await;
        }
    }
    Ok(())
}

/// The blank lines at the start of a record, which the csv crate passes over in silence.
fn blank_lines(bytes: &[u8], from: usize) -> usize {
    let breaks = (from..bytes.len()).take_while(|&at| matches!(bytes[at], b'\r' | b'\n'));
    breaks.filter(|&at| !(at > 0 && bytes[at - 1] == b'\r' && bytes[at] == b'\n')).count()
}

/// Whether the last record has swallowed the lines after it.
fn is_left_open(bytes: &[u8], record: &csv::StringRecord) -> bool {
    let last = record.iter().next_back().unwrap_or_default();
    last.trim_end().contains(['\r', '\n']) && memchr::memchr_iter(b'"', bytes).count() % 2 == 1
}
