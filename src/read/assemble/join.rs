//! Joins labels and categories that came apart to their data: by label, or else by position.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Draft, Entry, Use};
use crate::Dataset;
use crate::dataset::{Category, Data, Patterns, Question};
use crate::read::accents::key;
use crate::read::layout::items::{self, Items, is_text, is_unique};
use crate::read::layout::side::Side;
use crate::read::layout::{counted, is_serial};
use crate::read::names;
use crate::read::plan::Role;

/// A side, with its entry.
struct Offer<'a> {
    index: usize,
    side: &'a Side,
    entry: Entry<'a>,
    /// A variable beside data describes that data, and no other file's.
    is_private: bool,
}

/// Sets the use of every entry that has a side.
pub fn sides<'a>(drafts: &mut [Draft<'a>], uses: &mut [Use]) {
    let offer = |&Draft { index, entry, contents, .. }: &Draft<'a>| {
        let side = contents.side.as_ref()?;
        let is_private = drafts
            .iter()
            .any(|other| other.index != index && other.entry.is_beside(&entry) && !other.datasets.is_empty());
        Some(Offer { index, side, entry, is_private })
    };
    let offers: Vec<Offer> = drafts.iter().filter_map(offer).collect();
    drafts
        .iter()
        .filter(|draft| draft.datasets.is_empty())
        .for_each(|draft| uses[draft.index] = Use::Waiting);
    // A vector may be data or describe data. Whatever is data for certain has the first say, then the longest.
    let mut order: Vec<_> = drafts.iter_mut().collect();
    order.sort_by_key(|draft| draft.contents.side.as_ref().map(|side| Reverse(side.rows)));
    for draft in order {
        if uses[draft.index] != Use::Data {
            continue;
        }
        let entry = draft.entry;
        let is_open = |offer: &&Offer| {
            offer.index != draft.index && (offer.entry.is_beside(&entry) || !offer.is_private)
        };
        let mut offers: Vec<_> = offers.iter().filter(is_open).collect();
        offers.sort_by_key(|offer| Reverse(nearness(&offer.entry, &entry)));
        for dataset in &mut draft.datasets {
            join(dataset, &offers).into_iter().for_each(|index| uses[index] = Use::Joined);
            // A list about the channels is no RDM either, whatever its length.
            if let Data::Patterns(patterns) = &dataset.data {
                let about_channels = offers
                    .iter()
                    .filter(|offer| offer.is_private && offer.side.rows == patterns.values.ncols());
                about_channels.for_each(|offer| uses[offer.index] = Use::Joined);
            }
        }
    }
    ask_about_strays(drafts, &offers, uses);
}

/// Whether two entries are in one file or came together, and how many words their names share.
fn nearness(a: &Entry, b: &Entry) -> (bool, bool, usize) {
    let words = names::words(&b.source.name());
    (
        a.is_beside(b),
        a.batch == b.batch,
        names::words(&a.source.name()).iter().filter(|word| words.contains(word)).count(),
    )
}

/// Returns the entries of the offers that fit.
fn join(dataset: &mut Dataset, offers: &[&Offer]) -> Vec<usize> {
    let mut joined = vec![];
    if is_unlabelled(&dataset.labels)
        && !matches!(dataset.data, Data::Patterns(Patterns { rows: Some(_), .. }))
    {
        let count = dataset.labels.len();
        let fitting: Vec<_> =
            offers.iter().filter_map(|offer| Some((*offer, offer.side.fitted(count)?))).collect();
        joined.extend(fitting.iter().map(|(offer, _)| offer.index));
        label(dataset, fitting);
    }
    for offer in offers {
        let fits = !joined.contains(&offer.index)
            && (add_by_label(dataset, offer.side) || add_by_position(dataset, offer));
        joined.extend(fits.then_some(offer.index));
    }
    joined
}

/// 1, 2, 3, or the 0, 1, 2 of pandas.
fn is_unlabelled(labels: &[String]) -> bool {
    labels[0].len() == 1 && is_serial(labels)
}

/// Gives numbered items the labels, runs and categories of the sides that have a row for each.
fn label(dataset: &mut Dataset, fitting: Vec<(&Offer, Vec<Category>)>) {
    let (mut origins, mut columns): (Vec<&Offer>, Vec<Category>) = (vec![], vec![]);
    for (offer, mut fitted) in fitting {
        // Of several lists of names, the nearest is this data's, and the others are other data's.
        let has_names = |columns: &[Category]| {
            columns.iter().any(|column| is_unique(&column.values) && is_text(&column.values))
        };
        if has_names(&columns)
            && has_names(&fitted)
            && !(offer.is_private && names::is(&offer.entry.source.part, "labels names"))
        {
            continue;
        }
        reorder_by_number(&mut fitted, &dataset.labels);
        origins.extend(fitted.iter().map(|_| offer));
        columns.extend(fitted.into_iter().map(|column| named(column, offer)));
    }
    let mut roles = items::roles(&columns, false);
    let has_runs = matches!(dataset.data, Data::Patterns(_)) && roles.contains(&Role::Run);
    for (role, column) in roles.iter_mut().zip(&columns) {
        *role = match (*role, is_unique(&column.values)) {
            (Role::Item | Role::Run, _) if has_runs => *role,
            (Role::Item, true) => Role::Item,
            (_, true) => Role::Ignored,
            (_, false) => Role::Category,
        };
    }
    match roles.iter().position(|role| *role == Role::Item).map(|index| origins[index]) {
        Some(offer) if offer.is_private => {}
        Some(offer) => dataset.notes.push(format!("The labels are from {}.", offer.entry.source.name())),
        None => {
            columns.push(Category { name: String::new(), values: dataset.labels.clone() });
            roles.push(Role::Item);
        }
    }
    Items::of_rows(dataset.labels.len(), roles.into_iter().zip(columns).collect()).describe(dataset);
}

/// A bare list is named after its file.
fn named(mut column: Category, offer: &Offer) -> Category {
    if column.name.is_empty() {
        column.name = offer.entry.source.base_name().split('.').next().unwrap_or_default().into();
    }
    column
}

/// A side with a column of the items' numbers may list them in any order.
fn reorder_by_number(columns: &mut [Category], labels: &[String]) {
    let mut numbering =
        columns.iter().filter(|column| columns.len() > 1 && names::is(&column.name, names::ID));
    let order =
        numbering.find_map(|column| rows_by_label(column, labels).into_iter().collect::<Option<Vec<_>>>());
    if let Some(order) = order {
        columns
            .iter_mut()
            .for_each(|column| column.values = order.iter().map(|&row| column.values[row].clone()).collect());
    }
}

fn rows_by_label(column: &Category, labels: &[String]) -> Vec<Option<usize>> {
    let rows: HashMap<String, usize> = column.values.iter().map(|value| key(value)).zip(0..).collect();
    labels.iter().map(|label| rows.get(&key(label)).copied()).collect()
}

/// Adds the other columns as categories, if one column has most of the labels.
fn add_by_label(dataset: &mut Dataset, side: &Side) -> bool {
    let restored = side.with_heading_as_row();
    let ways = [&restored, &side.columns]
        .into_iter()
        .flat_map(|columns| (0..columns.len()).map(move |labels| (columns, labels)));
    let matches =
        ways.map(|(columns, labels)| (columns, labels, rows_by_label(&columns[labels], &dataset.labels)));
    let Some((columns, labels, rows)) = matches.max_by_key(|(.., rows)| rows.iter().flatten().count()) else {
        return false;
    };
    let found = rows.iter().flatten().count();
    // Numbers that only count rows would match any list of numbers.
    let by_chance = is_unlabelled(&dataset.labels)
        && (columns.len() == 1 || !names::is(&columns[labels].name, names::ID));
    if 2 * found <= rows.len() || by_chance {
        return false;
    }
    for (_, column) in columns.iter().enumerate().filter(|(index, _)| *index != labels) {
        let values =
            rows.iter().map(|row| row.map(|row| column.values[row].clone()).unwrap_or_default()).collect();
        add(dataset, Category { name: column.name.clone(), values });
    }
    if found < rows.len() && columns.len() > 1 {
        dataset.notes.push(format!("The table of categories lacks {}.", counted(rows.len() - found, "item")));
    }
    true
}

/// Categories alone can join labelled data by position. A list of other names belongs to other data.
fn add_by_position(dataset: &mut Dataset, offer: &Offer) -> bool {
    let Some(columns) = offer.side.fitted(dataset.labels.len()) else { return false };
    if !offer.is_private && (columns.is_empty() || columns.iter().any(|column| is_unique(&column.values))) {
        return false;
    }
    dataset.notes.push(format!("The categories of {} were joined by position.", offer.entry.source.name()));
    columns.into_iter().for_each(|column| add(dataset, named(column, offer)));
    true
}

fn add(dataset: &mut Dataset, category: Category) {
    let only_counts = is_unique(&category.values) && !is_text(&category.values);
    if !only_counts && dataset.categories.iter().all(|known| known.name != category.name) {
        dataset.categories.push(category);
    }
}

/// A file of labels that fits nothing was surely meant for the data that came with it.
fn ask_about_strays(drafts: &mut [Draft], offers: &[Offer], uses: &[Use]) {
    for offer in offers.iter().filter(|offer| uses[offer.index] == Use::Waiting && !offer.is_private) {
        let (name, rows) = (offer.entry.source.name(), counted(offer.side.rows, "row"));
        for dataset in drafts
            .iter_mut()
            .filter(|draft| draft.entry.batch == offer.entry.batch)
            .flat_map(|draft| &mut draft.datasets)
        {
            if is_unlabelled(&dataset.labels) {
                let items = counted(dataset.labels.len(), "item");
                dataset.questions.push(Question::new(format!(
                    "{name} has {rows} and this has {items}, so they were not joined. Is a row missing?"
                )));
            } else {
                dataset.notes.push(format!("{name} does not have these items, and was not used."));
            }
        }
    }
}
