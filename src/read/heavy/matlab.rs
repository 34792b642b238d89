//! MATLAB files up to v7: a header, then one element per variable, which may be compressed.

use std::io::Read;

use flate2::read::ZlibDecoder;
use matrw::{MatVariable, MatlabType, SparseArray};

use super::tree::{Fields, MAX_DEPTH, Node};
use crate::read::error::{Outcome, Problem};
use crate::read::limits::Budget;
use crate::read::source::Array;

const HEADER: usize = 128;
/// Types of element.
const INT32: u32 = 5;
const COMPRESSED: u32 = 15;

/// matrw inflates without limit and takes a cut-off file for a whole one, so it is given one checked variable
/// at a time.
pub fn read(bytes: &[u8], budget: &mut Budget) -> Outcome<Fields> {
    let (header, mut rest) = bytes.split_at(HEADER);
    let mut fields = vec![];
    while rest.len() >= 8 {
        let size = word(header, rest, 4)? as usize;
        let (element, after) = rest.split_at_checked(size.saturating_add(8)).ok_or_else(cut_short)?;
        rest = after;
        let Ok(file) = matrw::load_matfile_from_u8(&alone(header, element, budget)?) else {
            fields.push((format!("variable {}", fields.len() + 1), Node::Unreadable(objects())));
            continue;
        };
        // The variable without a name is where MATLAB keeps its objects' insides.
        for (name, variable) in file.into_iter().filter(|(name, _)| !name.is_empty()) {
            fields.push((name, node(variable, budget, 0)?));
        }
    }
    Ok(fields)
}

fn cut_short() -> Problem {
    Problem::damaged("a variable is incomplete")
}

pub fn objects() -> Problem {
    Problem::Unsupported(
        "a MATLAB object, such as a table or a string array (use table2array or cellstr)".into(),
    )
}

fn word(header: &[u8], bytes: &[u8], at: usize) -> Outcome<u32> {
    let word = *bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
    Ok(if header.ends_with(b"IM") { u32::from_le_bytes(word) } else { u32::from_be_bytes(word) })
}

/// A file with this one variable, unpacked. Its first words give its size and its axes, which are checked first.
fn alone(header: &[u8], element: &[u8], budget: &mut Budget) -> Outcome<Vec<u8>> {
    let is_packed = word(header, element, 0)? == COMPRESSED;
    let mut stream: Box<dyn Read> =
        if is_packed { Box::new(ZlibDecoder::new(&element[8..])) } else { Box::new(element) };
    let mut file = header.to_vec();
    stream.by_ref().take(128).read_to_end(&mut file).map_err(Problem::damaged)?;
    let field = |at: usize| word(header, &file, HEADER + at);
    let length = u64::from(field(4)?);
    budget.take_bytes(length)?;
    if field(24) == Ok(INT32) {
        let axes = (0..field(28)?.min(64) as usize / 4).map(|axis| field(32 + 4 * axis).map(u64::from));
        Budget::default().take_values(&axes.collect::<Outcome<Vec<_>>>()?)?;
    }
    stream.take(length).read_to_end(&mut file).map_err(Problem::damaged)?;
    if ((file.len() - HEADER) as u64) < length {
        return Err(cut_short());
    }
    file.resize(file.len().next_multiple_of(8), 0);
    Ok(file)
}

fn node(variable: MatVariable, budget: &mut Budget, depth: usize) -> Outcome<Node> {
    let mut inner = |variable: MatVariable| node(variable, budget, depth + 1);
    let rows = |axes: &[usize]| axes.first().copied().unwrap_or(1).max(1);
    Ok(match variable {
        _ if depth > MAX_DEPTH => Node::NOTHING,
        MatVariable::CellArray(cells) => {
            Node::List(cells.value.into_iter().map(inner).collect::<Outcome<_>>()?, rows(&cells.dim))
        }
        MatVariable::StructureArray(structs) => {
            Node::List(structs.value.into_iter().map(inner).collect::<Outcome<_>>()?, 1)
        }
        MatVariable::Compressed(packed) => inner(*packed.value)?,
        MatVariable::Structure(fields) => {
            let fields = fields.value.into_iter().map(|(name, field)| Ok((name, inner(field)?)));
            Node::Struct(fields.collect::<Outcome<_>>()?)
        }
        MatVariable::NumericArray(array) => match array.value {
            _ if array.value_cmp.is_some() => {
                Node::Unreadable(Problem::Unsupported("complex numbers".into()))
            }
            MatlabType::UTF8(letters) | MatlabType::UTF16(letters) => {
                let units: Vec<u16> = letters.into_iter().collect::<String>().encode_utf16().collect();
                Node::characters(&units, rows(&array.dim))
            }
            values => {
                budget.take_values(&[values.len() as u64])?;
                Node::Numbers(Array::column_major(&array.dim, numbers(values)))
            }
        },
        MatVariable::SparseArray(sparse) => dense(sparse, budget)?,
        MatVariable::Null => Node::NOTHING,
        MatVariable::Unsupported => Node::Unreadable(objects()),
    })
}

fn numbers(values: MatlabType) -> Vec<f64> {
    fn widen<T: Into<f64>>(values: Vec<T>) -> Vec<f64> {
        values.into_iter().map(Into::into).collect()
    }
    match values {
        MatlabType::F64(values) => values,
        MatlabType::F32(values) => widen(values),
        MatlabType::U8(values) => widen(values),
        MatlabType::I8(values) => widen(values),
        MatlabType::U16(values) => widen(values),
        MatlabType::I16(values) => widen(values),
        MatlabType::U32(values) => widen(values),
        MatlabType::I32(values) => widen(values),
        MatlabType::BOOL(values) => widen(values),
        MatlabType::U64(values) => values.into_iter().map(|whole| whole as f64).collect(),
        MatlabType::I64(values) => values.into_iter().map(|whole| whole as f64).collect(),
        MatlabType::UTF8(_) | MatlabType::UTF16(_) => vec![],
    }
}

fn dense(sparse: SparseArray, budget: &mut Budget) -> Outcome<Node> {
    let shape: Vec<u64> = sparse.dim.iter().map(|axis| *axis as u64).collect();
    let mut values = vec![0.0; budget.take_values(&shape)?];
    let given = numbers(sparse.value);
    for (column, span) in sparse.jc.windows(2).enumerate() {
        for (row, value) in sparse.ir.iter().zip(&given).take(span[1]).skip(span[0]) {
            *values.get_mut(column * sparse.dim[0] + row).ok_or_else(cut_short)? = *value;
        }
    }
    Ok(Node::Numbers(Array::column_major(&sparse.dim, values)))
}
