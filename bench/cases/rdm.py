"""The peers' side of rdm.js. Each piece of work returns an upper triangle."""

from collections.abc import Callable

import numpy as np
from rsatoolbox.data import Dataset
from rsatoolbox.data.noise import prec_from_residuals
from rsatoolbox.rdm import calc_rdm
from scipy.spatial.distance import pdist, squareform
from scipy.stats import rankdata
from sklearn.covariance import ledoit_wolf
from sklearn.metrics import pairwise_distances

Work = Callable[[], np.ndarray]


def distances(data: np.ndarray, measure: str) -> Work:
    composed = {
        "angle": lambda: np.arccos(1 - pdist(data, "cosine")),
        "chord": lambda: np.sqrt(2 * pdist(data, "cosine")),
        "spearman": lambda: pdist(rankdata(data, axis=1), "correlation"),
    }
    return composed.get(measure, lambda: pdist(data, measure))


def by_blas(data: np.ndarray, measure: str) -> Work:
    """One matrix product, on every core. It loses the digits of close pairs."""

    def square() -> np.ndarray:
        if measure == "correlation":
            return pairwise_distances(data - data.mean(axis=1, keepdims=True), metric="cosine")
        return pairwise_distances(data, metric=measure)

    return lambda: squareform(square(), checks=False)


def ratings(square: np.ndarray, top: float) -> Work:
    return lambda: top - squareform(square + square.T, checks=False) / 2


def average(raters: np.ndarray) -> Work:
    return lambda: np.nanmean(raters, axis=0)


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
        found = calc_rdm(dataset, measure, "item", noise=noise, cv_descriptor="run").dissimilarities[0]
        # rsatoolbox's Mahalanobis distance is squared, and per channel.
        return np.sqrt(found * channels) if measure == "mahalanobis" else found

    return work


def own_shrinkage(data: np.ndarray, measure: str, runs: int) -> Work:
    return whitened(data, measure, runs, lambda rows, dof: prec_from_residuals(rows, dof, "shrinkage_eye"))


def scikit_learn_shrinkage(data: np.ndarray, measure: str, runs: int) -> Work:
    """The same numbers, with scikit-learn's much faster estimate of the covariance."""

    def precision(rows: np.ndarray, dof: int) -> np.ndarray:
        return np.linalg.inv(ledoit_wolf(rows, assume_centered=True)[0] * len(rows) / dof)

    return whitened(data, measure, runs, precision)
