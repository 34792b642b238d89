"""One Gaussian cloud, in which a tree still finds clusters."""

from pathlib import Path

import numpy as np

from ..sources import write_rows

points = np.random.default_rng(0).normal(size=(40, 10)).round(3)
header = ["label", *(f"unit{channel + 1}" for channel in range(points.shape[1]))]
rows = ([f"p{item + 1}", *point] for item, point in enumerate(points))
write_rows(Path(__file__).with_name("simulated-cloud.csv"), [header, *rows])
