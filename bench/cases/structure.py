"""SciPy's side of structure.js."""

from collections.abc import Callable

import numpy as np
from scipy.cluster.hierarchy import linkage


def heights(values: np.ndarray, method: str) -> Callable[[], float]:
    return lambda: linkage(values, method)[:, 2].sum()
