"""SciPy's and rsatoolbox's side of rsa.js."""

import contextlib
import io
from collections.abc import Callable

import numpy as np
from rsatoolbox.inference import boot_noise_ceiling, eval_bootstrap
from rsatoolbox.model import ModelFixed
from rsatoolbox.rdm import RDMs, compare
from scipy.spatial.distance import cosine, squareform
from scipy.stats import kendalltau, pearsonr, rankdata, spearmanr

Work = Callable[[], float]


def agreement(a: np.ndarray, b: np.ndarray, method: str, has_gaps: bool) -> float:
    if has_gaps:
        known = ~np.isnan(a + b)
        a, b = a[known], b[known]
    if method == "cosine":
        return 1 - cosine(a, b)
    return {"spearman": spearmanr, "pearson": pearsonr, "kendall-b": kendalltau}[method](a, b).statistic


def by_scipy(two: np.ndarray, method: str) -> Work:
    has_gaps = bool(np.isnan(two).any())
    return lambda: agreement(two[0], two[1], method, has_gaps)


def by_rsatoolbox(two: np.ndarray, method: str) -> Work:
    name = {"kendall-a": "tau-a", "rho-a": "rho-a", "whitened-cosine": "cosine_cov"}[method]
    return lambda: compare(two[0], two[1], name).item()


def mantel(two: np.ndarray, method: str, permutations: int) -> Work:
    """Where it can, it ranks and scales once, so that a permutation is one dot product."""
    has_gaps = bool(np.isnan(two).any())
    is_linear = not has_gaps and method != "kendall-b"

    def scores(values: np.ndarray) -> np.ndarray:
        values = rankdata(values) if method == "spearman" else values
        centred = values - values.mean()
        return centred / np.linalg.norm(centred)

    def work() -> float:
        a, b = map(scores, two) if is_linear else two
        square, generator = squareform(b), np.random.default_rng(0)

        def value(other: np.ndarray) -> float:
            return a @ other if is_linear else agreement(a, other, method, has_gaps)

        for _ in range(permutations):
            order = generator.permutation(len(square))
            value(squareform(square.take(order, 0).take(order, 1), checks=False))
        return value(b)

    return work


def ceiling(subjects: np.ndarray) -> Work:
    data = RDMs(subjects)
    return lambda: boot_noise_ceiling(data, "spearman")[0]


def bootstrap(models: np.ndarray, subjects: np.ndarray, draws: int) -> Work:
    """The two sides draw different samples, so the answer is the first model's value on the whole."""
    fixed = [ModelFixed(str(index), RDMs(model[None])) for index, model in enumerate(models)]
    data = RDMs(subjects)

    def work() -> float:
        np.random.seed(0)
        # It prints a progress bar.
        with contextlib.redirect_stderr(io.StringIO()):
            eval_bootstrap(fixed, data, method="spearman", N=draws)
        return compare(models[0], data, "spearman").mean()

    return work
