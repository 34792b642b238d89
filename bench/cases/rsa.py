"""SciPy's and rsatoolbox's side of rsa.js."""

import contextlib
import io
from collections.abc import Callable

import numpy as np
from rsatoolbox.inference import eval_bootstrap
from rsatoolbox.model import ModelFixed
from rsatoolbox.rdm import RDMs, compare
from scipy.stats import kendalltau, pearsonr, spearmanr


def comparison(two: np.ndarray, method: str) -> Callable[[], float]:
    a, b = two
    if method == "whitened-cosine":
        return lambda: compare(a, b, "cosine_cov").item()
    correlate = {"spearman": spearmanr, "pearson": pearsonr, "kendall-b": kendalltau}[method]
    return lambda: correlate(a, b).statistic


def bootstrap(models: np.ndarray, subjects: np.ndarray, draws: int) -> Callable[[], float]:
    fixed = [ModelFixed(str(index), RDMs(model[None])) for index, model in enumerate(models)]
    data = RDMs(subjects)

    def work() -> float:
        np.random.seed(0)
        # It prints a progress bar.
        with contextlib.redirect_stderr(io.StringIO()):
            result = eval_bootstrap(fixed, data, method="spearman", N=draws)
        return float(np.percentile(result.evaluations[:, 0], 97.5))

    return work
