"""scikit-learn's side of mds.js. Each piece of work returns its Stress-1."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import squareform
from sklearn.manifold import MDS, smacof


def iterations(values: np.ndarray, start: np.ndarray, steps: int) -> Callable[[], float]:
    square, init = squareform(values), start.reshape(-1, 2)
    return lambda: smacof(square, init=init, n_init=1, max_iter=steps, eps=0, normalized_stress=True)[1]


def default_fit(values: np.ndarray, model: str) -> Callable[[], float]:
    square = squareform(values)
    mds = MDS(
        metric="precomputed",
        metric_mds=model == "metric",
        n_init=1,
        init="random",
        random_state=0,
        normalized_stress=True,
    )
    return lambda: mds.fit(square).stress_
