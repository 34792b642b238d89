//! The rail's entries: the datasets, in the groups that formed by themselves and those that the user made.

use std::sync::Arc;

use likeness::dataset::{Category, Data};
use likeness::rdm::labels::Matching;
use likeness::read::{Assembly, Found, Kind};
use likeness_protocol::Origin;
use likeness_protocol::files::{Arrangement, Entry, EntryId, Shelf};

use super::library::Read;

/// The entries before a group's own fields are worked out from its members.
enum Node {
    Dataset(Arc<Entry>),
    Group { id: EntryId, name: String, members: Vec<Node> },
}

impl Node {
    fn id(&self) -> &EntryId {
        match self {
            Self::Dataset(entry) => &entry.id,
            Self::Group { id, .. } => id,
        }
    }
}

pub fn list(shelf: &Shelf, sources: &[Read], assembly: &Assembly, stamps: &[u64]) -> Vec<Arc<Entry>> {
    let mut ids: Vec<EntryId> = vec![];
    let mut unique = |mut id: EntryId| {
        while ids.contains(&id) {
            id.push('′');
        }
        ids.push(id.clone());
        id
    };
    let dataset = |(found, &stamp): (&Found, &u64)| {
        Arc::new(entry(unique(found.dataset.name.clone()), shelf, found, &sources[found.entry], stamp))
    };
    let datasets: Vec<_> = assembly.found.iter().zip(stamps).map(dataset).collect();
    let mut nodes: Vec<_> = datasets.iter().cloned().map(Node::Dataset).collect();
    for group in &assembly.groups {
        let first = &datasets[group.members[0]];
        let file = shelf.file(first.file).map_or("", |file| &file.name);
        // An id starts with a file's name, and stays the same as more files join.
        let id = unique(if group.name.starts_with(file) && !group.name.ends_with(" more") {
            group.name.clone()
        } else {
            format!("{file} and others")
        });
        let members: Vec<_> = group.members.iter().map(|&member| datasets[member].id.clone()).collect();
        gather(&mut nodes, id, titled(shelf, first.file, &group.name), &members, true);
    }
    for arrangement in &shelf.arrangements {
        match arrangement {
            Arrangement::Group { name, members } => {
                gather(&mut nodes, unique(name.clone()), name.clone(), members, false)
            }
            Arrangement::Average { name, members } => {
                gather(&mut nodes, unique(name.clone()), name.clone(), members, true)
            }
            Arrangement::Remove(id) => drop(replace(&mut nodes, id, &mut |_| vec![])),
            Arrangement::Ungroup(id) => drop(replace(&mut nodes, id, &mut |node| match node {
                Node::Group { members, .. } => members,
                dataset => vec![dataset],
            })),
        }
    }
    let mut entries: Vec<_> = nodes.into_iter().flat_map(finish).collect();
    let stand_ins = shelf.stand_in_files();
    if entries.iter().any(|entry| !stand_ins.contains(&entry.file)) {
        entries.retain(|entry| !stand_ins.contains(&entry.file));
    }
    entries
}

fn titled(shelf: &Shelf, file: u32, name: &str) -> String {
    let titled = shelf.file(file).and_then(|file| Some(name.replacen(&file.name, file.title.as_ref()?, 1)));
    titled.unwrap_or_else(|| name.into())
}

fn entry(
    id: EntryId,
    shelf: &Shelf,
    Found { dataset, summary, .. }: &Found,
    source: &Read,
    stamp: u64,
) -> Entry {
    let (kind, top) = match dataset.data {
        Data::Patterns(_) => (Kind::Patterns, None),
        Data::Similarity { top, .. } => (Kind::Similarity, Some(top)),
        Data::Dissimilarity(_) => (Kind::Dissimilarity, None),
    };
    Entry {
        id,
        file: source.id.0,
        sources: vec![source.id],
        name: titled(shelf, source.id.0, &dataset.name),
        origin: Origin::Dataset(stamp),
        kind,
        top,
        labels: dataset.labels.clone().into(),
        categories: dataset.categories.clone(),
        sentence: summary.clone(),
        notes: dataset.notes.clone(),
        questions: dataset.questions.clone(),
        members: Vec::new(),
    }
}

/// Puts other nodes in the place of one, wherever it is, and says whether it was found.
fn replace(nodes: &mut Vec<Node>, id: &EntryId, with: &mut dyn FnMut(Node) -> Vec<Node>) -> bool {
    if let Some(place) = nodes.iter().position(|node| node.id() == id) {
        let others = with(nodes.remove(place));
        nodes.splice(place..place, others);
        return true;
    }
    nodes
        .iter_mut()
        .any(|node| if let Node::Group { members, .. } = node { replace(members, id, with) } else { false })
}

/// Makes a group, which stands in the place of its first member or after everything.
fn gather(nodes: &mut Vec<Node>, id: EntryId, name: String, wanted: &[EntryId], in_place: bool) {
    let mut members = vec![];
    let marker = || Node::Group { id: id.clone(), name: String::new(), members: vec![] };
    for member in wanted {
        replace(nodes, member, &mut |node| {
            members.push(node);
            Vec::from_iter((in_place && members.len() == 1).then(marker))
        });
    }
    let mut group = Some(Node::Group { id: id.clone(), name, members });
    replace(nodes, &id, &mut |_| Vec::from_iter(group.take()));
    nodes.extend(group);
}

/// A group with one member is that member, and one whose members have no items in common falls apart.
fn finish(node: Node) -> Vec<Arc<Entry>> {
    let (id, name, members) = match node {
        Node::Dataset(entry) => return vec![entry],
        Node::Group { id, name, members } => {
            (id, name, members.into_iter().flat_map(finish).collect::<Vec<_>>())
        }
    };
    let lists: Vec<&[String]> = members.iter().map(|member| &*member.labels).collect();
    let Some(matching) = (members.len() > 1).then(|| Matching::new(&lists).ok()).flatten() else {
        return members;
    };
    let first = &members[0];
    let distinct = |texts: fn(&Entry) -> &Vec<String>| {
        let all = members.iter().flat_map(|member| texts(member)).map(String::as_str);
        likeness::rdm::categories::number(all).0.into_iter().map(String::from).collect::<Vec<_>>()
    };
    let mut notes = distinct(|member| &member.notes);
    // A note on one rater's typo is that rater's.
    notes.retain(|note| members.iter().all(|member| member.notes.contains(note)));
    let mut sources: Vec<_> = members.iter().flat_map(|member| member.sources.clone()).collect();
    sources.dedup();
    let group = Entry {
        id,
        file: first.file,
        sources,
        name,
        origin: Origin::Average(members.iter().map(|member| member.origin.clone()).collect()),
        kind: members
            .iter()
            .map(|member| member.kind)
            .find(|kind| *kind == Kind::Patterns)
            .unwrap_or(first.kind),
        top: first.top,
        categories: categories(&members, &matching),
        sentence: sentence(&members, matching.labels.len()),
        labels: matching.labels.into(),
        notes,
        questions: distinct(|member| &member.questions),
        members: members.clone(),
    };
    vec![Arc::new(group)]
}

fn sentence(members: &[Arc<Entry>], items: usize) -> String {
    let first = &members[0];
    let start = format!("The average of {} · {items} items", members.len());
    let conversion = first.sentence.split(" · ").find(|part| part.starts_with("converted"));
    match (first.kind, conversion) {
        _ if members.iter().any(|member| (member.kind, member.top) != (first.kind, first.top)) => {
            start + " · on different scales"
        }
        (Kind::Similarity, Some(conversion)) => format!("{start} · similarities, {conversion}"),
        (Kind::Dissimilarity, _) => start + " · dissimilarities",
        _ => start,
    }
}

/// Each category that a member has, with each item's value from the first member that knows it.
fn categories(members: &[Arc<Entry>], matching: &Matching) -> Vec<Category> {
    let mut merged: Vec<Category> = vec![];
    for (member, places) in members.iter().zip(&matching.places) {
        for Category { name, values } in &member.categories {
            let known = merged.iter().position(|category| category.name == *name).unwrap_or_else(|| {
                merged.push(Category { name: name.clone(), values: vec![String::new(); places.len()] });
                merged.len() - 1
            });
            for (value, place) in
                merged[known].values.iter_mut().zip(places).filter(|(value, _)| value.is_empty())
            {
                *value = place.map(|place| values[place].clone()).unwrap_or_default();
            }
        }
    }
    merged
}
