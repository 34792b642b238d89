"""SciPy's and scikit-learn's side of structure.js."""

from collections.abc import Callable

import numpy as np
from scipy.cluster.hierarchy import cophenet, fcluster, leaves_list, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

Work = Callable[[], float]


def heights(values: np.ndarray, method: str) -> Work:
    return lambda: linkage(values, method)[:, 2].sum()


def whole_tree(values: np.ndarray, method: str) -> Work:
    def work() -> float:
        merges = linkage(values, method)
        cophenet(merges, values)
        leaves_list(merges)
        return merges[:, 2].sum()

    return work


def cut(values: np.ndarray, clusters: int) -> Work:
    merges = linkage(values, "average")
    classes: np.ndarray = np.arange(len(merges) + 1) % clusters
    return lambda: adjusted_rand_score(fcluster(merges, clusters, "maxclust"), classes)


def stability(raters: np.ndarray, draws: int, clusters: int) -> Work:
    """Resamples the raters, or the items of a single one."""

    def groups(values: np.ndarray) -> np.ndarray:
        merges = linkage(values, "average")
        # By the order of the merges, so that tied heights still leave this many clusters.
        merges[:, 2] = np.arange(len(merges))
        return fcluster(merges, clusters, "maxclust")

    def work() -> float:
        generator, mean = np.random.default_rng(0), raters.mean(axis=0)
        original, square = groups(mean), squareform(mean)
        for _ in range(draws):
            if len(raters) > 1:
                copies = np.bincount(generator.integers(len(raters), size=len(raters)), minlength=len(raters))
                adjusted_rand_score(original, groups(copies @ raters / len(raters)))
            elif len(items := np.unique(generator.integers(len(square), size=len(square)))) >= clusters:
                sample = squareform(square.take(items, 0).take(items, 1), checks=False)
                adjusted_rand_score(original[items], groups(sample))
        return np.bincount(original).max()

    return work
