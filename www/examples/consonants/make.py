"""Miller and Nicely's consonant confusions: `Phonemes`, from the R package clue."""

from pathlib import Path

import numpy as np

from ..sources import clue_dataset, write_matrix

# The source names the two sounds of "th" by a word for each.
RESPELLED = {"THETA": "tha (thin)", "THAT": "dha (that)"}

table = clue_dataset("Phonemes")
labels = [RESPELLED.get(name, name.lower()) for name in table.coords["dim_0"].values]
confusions = table.values.copy()
# The source's zeros stand for values that it does not give.
np.fill_diagonal(confusions, np.nan)
write_matrix(Path(__file__).with_name("consonant-similarities.csv"), labels, confusions)
