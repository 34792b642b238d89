"""SciPy's side of structure.js."""

from collections.abc import Callable

import numpy as np
from scipy.cluster.hierarchy import cophenet, leaves_list, linkage


def heights(values: np.ndarray, method: str) -> Callable[[], float]:
    return lambda: linkage(values, method)[:, 2].sum()


def whole_tree(values: np.ndarray, method: str) -> Callable[[], float]:
    def work() -> float:
        merges = linkage(values, method)
        cophenet(merges, values)
        leaves_list(merges)
        return merges[:, 2].sum()

    return work
