"""scikit-learn's side of mds.js."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import squareform
from sklearn.manifold import MDS, ClassicalMDS, smacof


def iterations(values: np.ndarray, start: np.ndarray, steps: int) -> Callable[[], float]:
    square, init = squareform(values), start.reshape(-1, 2)
    return lambda: smacof(square, init=init, n_init=1, max_iter=steps, eps=0, normalized_stress=True)[1]


def default_fit(values: np.ndarray, model: str, init: str = "random") -> Callable[[], float]:
    square = squareform(values)
    mds = MDS(
        metric="precomputed",
        metric_mds=model == "metric",
        n_init=1,
        init=init,
        random_state=0,
        normalized_stress=True,
    )
    return lambda: mds.fit(square).stress_


def classical_start_fit(values: np.ndarray, model: str) -> Callable[[], float]:
    return default_fit(values, model, "classical_mds")


def classical(values: np.ndarray) -> Callable[[], float]:
    square = squareform(values)
    return lambda: ClassicalMDS(metric="precomputed").fit(square).eigenvalues_[1]
