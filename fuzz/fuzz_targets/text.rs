//! A text file. After a zero byte come the choices of its plan, and after another a second file.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use likeness::read::{Correction, Decimal, Header, Kind, Layout, Plan, Role};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(3, |byte| *byte == 0);
    let [first, choices, second] = [(); 3].map(|()| parts.next().unwrap_or_default());
    if let Ok(plan) = plan(Unstructured::new(choices), &String::from_utf8_lossy(first)) {
        likeness_fuzz::read(&[("data.csv", first), ("labels.csv", second)], &plan);
    }
});

/// Each decision takes a few bytes, and its texts are cells of the file.
fn plan(mut choices: Unstructured, file: &str) -> Result<Plan> {
    use {Layout::*, Role::*};
    let cells: Vec<_> = file.split([',', '\n']).collect();
    let text = |choices: &mut Unstructured| choices.choose(&cells).map(|cell| cell.to_string());
    let index = |choices: &mut Unstructured| {
        choices.arbitrary().map(|byte: u8| if byte == u8::MAX { usize::MAX } else { usize::from(byte % 16) })
    };
    let (mut plan, choices) = (Plan::default(), &mut choices);
    while !choices.is_empty() {
        match choices.int_in_range(0..=10)? {
            0 => {
                plan.layout = Some(
                    *choices.choose(&[Matrix, Condensed, Patterns, Pairs, Survey, Triplets, Sort, Labels])?,
                )
            }
            1 => {
                plan.kind = Some(*choices.choose(&[Kind::Patterns, Kind::Similarity, Kind::Dissimilarity])?)
            }
            2 => plan.transpose = Some(choices.arbitrary()?),
            3 => {
                plan.header =
                    Some(if choices.arbitrary()? { Header::Absent } else { Header::Row(index(choices)?) })
            }
            4 => plan.decimal = Some(*choices.choose(&[Decimal::Point, Decimal::Comma])?),
            5 => plan.roles.push((
                index(choices)?,
                *choices.choose(&[Ignored, Item, Pair, Value, Category, Run, Rater, Channel])?,
            )),
            6 => plan.scores.push((text(choices)?, f64::from(choices.arbitrary::<i8>()?))),
            7 => plan.top = Some(f64::from(choices.arbitrary::<i8>()?)),
            8 => plan.corrections.push(Correction {
                row: index(choices)?,
                column: index(choices)?,
                text: text(choices)?,
            }),
            9 => plan.renamed.push((text(choices)?, text(choices)?)),
            _ => plan.left_out.push(text(choices)?),
        }
    }
    Ok(plan)
}
