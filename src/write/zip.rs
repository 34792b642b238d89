//! A zip archive whose members are stored as they are (PKWARE's APPNOTE, section 4.3).
//!
//! The zip crate's writer would bring its compressor into the page's first load.

/// Version 2.0 of the format.
const VERSION: u16 = 20;
const NAME_IS_UTF8: u16 = 1 << 11;
const STORED: u16 = 0;
/// Midnight on 1 January 1980, the format's first day. The same files then make the same archive.
const TIME_AND_DATE: [u16; 2] = [0, 0x21];

/// Gives the archive a piece at a time, so that only one member is in memory.
#[derive(Default)]
pub struct Zip {
    directory: Vec<u8>,
    members: u16,
    length: u32,
}

fn halves(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Zip {
    /// The header that goes before `content`, or `None` where the archive would pass 4 GB or 65,535 members.
    pub fn add(&mut self, name: &str, content: &[u8]) -> Option<Vec<u8>> {
        let size = content.len().try_into().ok()?;
        let fields = [
            halves(&[VERSION, NAME_IS_UTF8, STORED]),
            halves(&TIME_AND_DATE),
            words(&[crc32fast::hash(content), size, size]),
            halves(&[name.len().try_into().ok()?, 0]),
        ]
        .concat();
        let header = [b"PK\x03\x04", &fields[..], name.as_bytes()].concat();
        // No comment, the first disk, no attributes, and where the header is.
        let placing = [halves(&[0; 3]), words(&[0, self.length])].concat();
        self.length = self.length.checked_add(header.len() as u32)?.checked_add(size)?;
        self.members = self.members.checked_add(1)?;
        self.directory
            .extend([b"PK\x01\x02", &halves(&[VERSION])[..], &fields, &placing, name.as_bytes()].concat());
        Some(header)
    }

    /// The directory, which goes last.
    pub fn finish(self) -> Vec<u8> {
        let (counts, place) =
            (halves(&[0, 0, self.members, self.members]), words(&[self.directory.len() as u32, self.length]));
        [&self.directory[..], b"PK\x05\x06", &counts, &place, &halves(&[0])].concat()
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, read_to_string};

    use super::*;

    #[test]
    fn another_reader_finds_each_member() {
        let members = [("a.txt", "first"), ("données/empty", ""), ("c", "third")];
        let (mut archive, mut bytes) = (Zip::default(), Vec::new());
        for (name, content) in members {
            bytes.extend(archive.add(name, content.as_bytes()).unwrap());
            bytes.extend(content.bytes());
        }
        bytes.extend(archive.finish());
        let mut read = ::zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
        assert_eq!(read.len(), members.len());
        for (name, content) in members {
            assert_eq!(read_to_string(read.by_name(name).unwrap()).unwrap(), content);
        }
    }
}
