"""The occupational status of British fathers and sons: `occupationalStatus`, from R's datasets package."""

from pathlib import Path

import numpy as np

from ..sources import r_dataset, write_matrix

counts = np.asarray(r_dataset("occupationalStatus", "table")[0])
shares = (counts / counts.sum(axis=1, keepdims=True)).round(3)
labels = [f"class {number + 1}" for number in range(len(counts))]
write_matrix(Path(__file__).with_name("father-son-similarity.csv"), labels, shares)
