"""scikit-learn's and SciPy's side of mds.js."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import curve_fit
from scipy.sparse.linalg import eigsh
from scipy.spatial.distance import squareform
from sklearn.manifold import MDS, ClassicalMDS, smacof

Work = Callable[[], float]


def iterations(values: np.ndarray, start: np.ndarray, steps: int) -> Work:
    square, init = squareform(values), start.reshape(-1, 2)
    return lambda: smacof(square, init=init, n_init=1, max_iter=steps, eps=0, normalized_stress=True)[1]


def default_fit(values: np.ndarray, model: str, init: str = "random", starts: int = 1, dims: int = 2) -> Work:
    square = squareform(values)
    mds = MDS(
        dims,
        metric="precomputed",
        metric_mds=model == "metric",
        n_init=starts,
        init=init,
        random_state=0,
        normalized_stress=True,
    )
    return lambda: mds.fit(square).stress_


def classical_start_fit(values: np.ndarray, model: str) -> Work:
    return default_fit(values, model, "classical_mds")


def elbow(values: np.ndarray, model: str, dims: int) -> Work:
    fits = [default_fit(values, model, "classical_mds", dims=count + 1) for count in range(dims)]
    return lambda: min(fit() for fit in fits)


def classical(values: np.ndarray) -> Work:
    square = squareform(values)
    return lambda: ClassicalMDS(metric="precomputed").fit(square).eigenvalues_[1]


def lanczos(values: np.ndarray) -> Work:
    square = squareform(values)

    def work() -> float:
        centred = -0.5 * square**2
        centred -= centred.mean(axis=0)
        centred -= centred.mean(axis=1, keepdims=True)
        return eigsh(centred, 2, which="LA", tol=1e-10)[0][0]

    return work


def generalization(distances: np.ndarray, similarities: np.ndarray) -> Work:
    def decay(terms: np.ndarray) -> float:
        return curve_fit(lambda x, a, b: a * np.exp(-b * x), terms, similarities, [1, 1 / terms.mean()])[0][1]

    def work() -> float:
        np.polyfit(distances, similarities, 1)
        decay(distances**2)
        return decay(distances)

    return work
