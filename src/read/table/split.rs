//! Cuts text into cells by the rules of CSV. Between quotation marks it goes a block at a time, with SIMD.

use wide::u8x16;

use super::Table;

/// The separator of a list with one cell per line, where a quotation mark is a letter like any other.
pub const NO_SEPARATOR: u8 = 0;

/// As many bytes as a mask has bits.
const BLOCK: usize = 64;

pub struct Splitter<'a> {
    pub rest: &'a str,
    /// A space stands for any run of spaces.
    pub separator: u8,
    /// Whether a quotation mark that is never closed has swallowed the lines after it.
    pub is_left_open: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self { rest: text, separator, is_left_open: false }
    }

    /// No fewer than the cells in the lines that are left and are not empty.
    pub fn most_cells(&self) -> usize {
        let mut is_blank = true;
        let ends = |block: &[u8; BLOCK]| {
            let breaks = mask(block, [b'\r', b'\n']);
            self.cell_ends(block, &mut is_blank) | (breaks & !(breaks << 1))
        };
        let (blocks, rest) = self.rest.as_bytes().as_chunks();
        blocks.iter().map(ends).map(|ends| ends.count_ones() as usize).sum::<usize>() + rest.len() + 1
    }

    /// Pushes the cells of the next line, which may be blank.
    pub fn push_line(&mut self, table: &mut Table) {
        // Whether nothing has been put into the open cell yet, and whether nothing has been read for it.
        let (mut is_blank, mut is_fresh) = (true, true);
        loop {
            match self.rest.as_bytes() {
                [b'"', ..] if is_fresh && self.separator != NO_SEPARATOR => {
                    (is_blank, is_fresh) = (self.push_quoted(table), false);
                }
                [b'"', ..] => {
                    self.copy(table, 1);
                    (is_blank, is_fresh) = (false, false);
                }
                // Between two quoted cells, a whole block is not worth looking at.
                &[separator, b'"', ..] if separator == self.separator && !is_blank => {
                    table.push_cell("");
                    (self.rest, is_blank, is_fresh) = (&self.rest[1..], true, true);
                }
                [] | [b'\r' | b'\n', ..] => break,
                _ => {
                    self.push_plain(table, is_blank);
                    is_fresh = table.text.as_bytes().last() == Some(&self.separator);
                    is_blank = is_fresh;
                }
            }
        }
        table.push_cell("");
        self.rest = self.rest.strip_prefix("\r\n").or(self.rest.get(1..)).unwrap_or_default();
    }

    /// Up to the next line break or quotation mark.
    fn push_plain(&mut self, table: &mut Table, mut is_blank: bool) {
        let (bytes, mut length) = (self.rest.as_bytes(), 0);
        let mut last = [b'\n'; BLOCK];
        loop {
            let block = bytes[length..].first_chunk().unwrap_or_else(|| {
                last[..bytes.len() - length].copy_from_slice(&bytes[length..]);
                &last
            });
            let stops = mask(block, [b'\r', b'\n', b'"']);
            let mut ends = self.cell_ends(block, &mut is_blank) & !stops & stops.wrapping_sub(1);
            let start = (table.text.len() + length) as u32;
            table.cell_ends.extend((0..ends.count_ones()).map(|_| {
                let end = start + ends.trailing_zeros();
                ends &= ends - 1;
                end
            }));
            length += stops.trailing_zeros() as usize;
            if stops != 0 {
                return self.copy(table, length);
            }
        }
    }

    /// From an opening quotation mark to its closing one. Says whether nothing stood between them.
    fn push_quoted(&mut self, table: &mut Table) -> bool {
        let start = table.text.len();
        self.rest = &self.rest[1..];
        while let Some(length) = memchr::memchr(b'"', self.rest.as_bytes()) {
            self.copy(table, length);
            match self.rest.as_bytes() {
                [_, b'"', ..] => {
                    table.text.push('"');
                    self.rest = &self.rest[2..];
                }
                _ => {
                    self.rest = &self.rest[1..];
                    return table.text.len() == start;
                }
            }
        }
        self.copy(table, self.rest.len());
        self.is_left_open = table.text[start..].trim_end().contains(['\r', '\n']);
        false
    }

    fn copy(&mut self, table: &mut Table, length: usize) {
        let (taken, rest) = self.rest.split_at(length);
        table.text.push_str(taken);
        self.rest = rest;
    }

    /// The separators of a block that end a cell. Spaces that end none are left to lead the next cell.
    #[inline]
    fn cell_ends(&self, block: &[u8; BLOCK], is_blank: &mut bool) -> u64 {
        let separators = mask(block, [self.separator]);
        if self.separator != b' ' {
            return separators;
        }
        let was_blank = std::mem::replace(is_blank, separators >> (BLOCK - 1) == 1);
        separators & !(separators << 1 | u64::from(was_blank))
    }
}

/// A bit for each byte that is one of `marks`.
#[inline]
fn mask<const N: usize>(block: &[u8; BLOCK], marks: [u8; N]) -> u64 {
    block.as_chunks().0.iter().rev().fold(0, |mask, &lanes| {
        let equal = marks.map(|mark| u8x16::from_array(lanes).simd_eq(u8x16::splat(mark)));
        mask << 16 | u64::from(equal.into_iter().fold(u8x16::splat(0), |any, one| any | one).to_bitmask())
    })
}

/// The cells of a text's first lines that are not empty, up to a width, with their trailing blanks.
pub fn first_lines(text: &str, separator: u8, width: usize) -> impl Iterator<Item = Vec<String>> {
    let mut splitter = Splitter::new(text, separator);
    std::iter::from_fn(move || {
        splitter.rest =
            Some(splitter.rest.trim_start_matches(['\r', '\n'])).filter(|rest| !rest.is_empty())?;
        let mut line = Table::default();
        splitter.push_line(&mut line);
        let cells = (0..line.cells()).map(|index| line.nth(index));
        let cells = cells.map(|cell| if separator == b' ' { cell.trim_start_matches(' ') } else { cell });
        Some(cells.filter(|cell| separator != b' ' || !cell.is_empty()).take(width).map(Into::into).collect())
    })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn the_cells_are_those_of_the_csv_crate() {
        let long = "0123456789".repeat(6);
        let pieces = [",", ",", " ", " ", "\"", "\"\"", "\n", "\r\n", "\r", "a", "é", "1.5", &long];
        for round in 0..20_000 {
            let random = &mut crate::random::stream(1, round);
            let text: String =
                (0..random.random_range(0..40)).map(|_| *pieces.choose(random).unwrap()).collect();
            let separator = *[b',', b' ', NO_SEPARATOR].choose(random).unwrap();
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(separator).quoting(separator != NO_SEPARATOR);
            let cells = |record: csv::StringRecord| {
                let cells = record.iter().filter(|cell| separator != b' ' || !cell.is_empty());
                cells.map(|cell| cell.trim_start_matches(' ').to_owned()).collect::<Vec<_>>()
            };
            let expected: Vec<_> =
                builder.from_reader(text.as_bytes()).into_records().flatten().map(cells).collect();

            let (mut splitter, mut table, mut found) =
                (Splitter::new(&text, separator), Table::default(), vec![]);
            let most = splitter.most_cells();
            while !splitter.rest.is_empty() {
                let (first, is_empty) = (table.cells(), splitter.rest.starts_with(['\r', '\n']));
                splitter.push_line(&mut table);
                let cells: Vec<_> = (first..table.cells())
                    .map(|index| table.nth(index).trim_start_matches(' ').to_owned())
                    .collect();
                found.extend((!is_empty).then_some(cells));
            }
            // Between spaces, a last cell of spaces is no cell.
            let trimmed = |mut rows: Vec<Vec<String>>| {
                rows.iter_mut().for_each(|row| {
                    while row.pop_if(|last| separator == b' ' && last.is_empty()).is_some() {}
                });
                rows
            };
            assert!(found.concat().len() <= most, "{text:?}");
            assert_eq!(trimmed(found), trimmed(expected), "{text:?}");
        }
    }
}
