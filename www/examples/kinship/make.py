"""Rosenberg and Kim's sorts of kinship terms: `Kinship82`, from the R package clue."""

from pathlib import Path

from ..sources import clue_dataset, write_rows

rows = [["participant", "card", "group"]]
for sorter, partition in enumerate(clue_dataset("Kinship82"), start=1):
    memberships = partition[".Data"]
    for term, pile in zip(memberships.coords["dim_0"].values, memberships.values.argmax(axis=1), strict=True):
        rows.append([f"sorter {sorter}", term, f"pile {pile + 1}"])
write_rows(Path(__file__).with_name("kinship-sorts.csv"), rows)
