"""Four bands with made-up similarities: few enough pairs to follow the arithmetic by hand."""

from pathlib import Path

import numpy as np
from scipy.spatial.distance import squareform

from ..sources import write_matrix

similarities = squareform([0.6, 0.7, 0.1, 0.5, 0.3, 0.4]) + np.eye(4)
write_matrix(Path(__file__).with_name("bands.csv"), ["Slayer", "Sum 41", "Ghost", "Adele"], similarities)
