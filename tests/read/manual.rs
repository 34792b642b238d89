//! Each example in docs/files.md reads as the page says it does.

use crate::samples::assembled;

/// Names and texts.
type Files = Vec<(&'static str, String)>;

/// The blocks "```csv NAME", and the quotation that follows them.
pub fn examples() -> Vec<(Files, &'static str)> {
    let (mut examples, mut files) = (vec![], vec![]);
    let mut lines = include_str!("../../docs/files.md").lines();
    while let Some(line) = lines.next() {
        if let Some(name) = line.strip_prefix("```csv ") {
            files.push((
                name,
                lines.by_ref().take_while(|line| *line != "```").collect::<Vec<_>>().join("\n"),
            ));
        } else if let Some(sentence) = line.strip_prefix("> ") {
            examples.push((std::mem::take(&mut files), sentence));
        }
    }
    examples
}

#[test]
fn the_manual_is_true() {
    let read = |(files, _): &(Files, &str)| {
        let found =
            assembled(&files.iter().map(|(name, text)| (*name, text.as_str())).collect::<Vec<_>>()).found;
        let count =
            if found.len() > 1 { format!("{} datasets, the first: ", found.len()) } else { String::new() };
        format!(
            "{count}{}{}",
            found[0].summary(),
            String::from_iter(found[0].dataset.questions.iter().map(ToString::to_string))
        )
    };
    let examples = examples();
    assert!(examples.len() > 8);
    assert_eq!(
        examples.iter().map(read).collect::<Vec<_>>(),
        examples.iter().map(|(_, sentence)| *sentence).collect::<Vec<_>>()
    );
}
