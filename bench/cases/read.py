"""The peers' side of read.js. Each work returns one row of its result."""

import io
from collections.abc import Callable

import numpy as np
import pandas as pd

Work = Callable[[], np.ndarray]


def read_csv(text: str, separator: str, decimal: str) -> Work:
    data = text.encode()

    def work() -> np.ndarray:
        table = pd.read_csv(io.BytesIO(data), sep=separator, decimal=decimal, index_col=0)
        return np.asarray(table.to_numpy()[-1])

    return work


def read_trials(text: str) -> Work:
    data = text.encode()

    def work() -> np.ndarray:
        trials = pd.read_csv(io.BytesIO(data))
        means = trials.groupby(["participant", "left", "right"], sort=False)["similarity"].mean()
        matrices = means.unstack(sort=False)
        return np.asarray(matrices.loc[(trials["participant"].iloc[-1], trials["left"].iloc[0])])

    return work


def read_npy(matrix: np.ndarray) -> Work:
    file = io.BytesIO()
    np.save(file, matrix.astype(np.float32))
    data = file.getvalue()
    return lambda: np.asarray_chkfinite(np.load(io.BytesIO(data)), dtype=float)[-1]
