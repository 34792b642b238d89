"""SciPy's and rsatoolbox's side of rdm.js. Each piece of work returns an upper triangle."""

from collections.abc import Callable

import numpy as np
from rsatoolbox.data import Dataset
from rsatoolbox.data.noise import prec_from_residuals
from rsatoolbox.rdm import calc_rdm
from scipy.spatial.distance import pdist
from sklearn.covariance import ledoit_wolf

Work = Callable[[], np.ndarray]


def distances(data: np.ndarray, measure: str) -> Work:
    return lambda: pdist(data, measure)


def whitened(
    data: np.ndarray, measure: str, runs: int, precision: Callable[[np.ndarray, int], np.ndarray]
) -> Work:
    rows, channels = data.shape
    items = rows // runs
    dataset = Dataset(
        data, obs_descriptors={"item": np.arange(rows) % items, "run": np.arange(rows) // items}
    )

    def work() -> np.ndarray:
        by_run = data.reshape(runs, items, channels)
        noise = precision((by_run - by_run.mean(axis=0)).reshape(rows, channels), rows - items)
        return calc_rdm(dataset, measure, "item", noise=noise, cv_descriptor="run").dissimilarities[0]

    return work


def crossnobis(data: np.ndarray, measure: str, runs: int) -> Work:
    return whitened(data, measure, runs, lambda rows, dof: prec_from_residuals(rows, dof, "shrinkage_eye"))


def crossnobis_with_scikit_learn(data: np.ndarray, measure: str, runs: int) -> Work:
    """The same numbers, with scikit-learn's much faster estimate of the covariance."""

    def precision(rows: np.ndarray, dof: int) -> np.ndarray:
        return np.linalg.inv(ledoit_wolf(rows, assume_centered=True)[0] * len(rows) / dof)

    return whitened(data, measure, runs, precision)
