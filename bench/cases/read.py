"""pandas's side of read.js. The work returns the last row."""

import io
from collections.abc import Callable

import numpy as np
import pandas as pd


def read_csv(text: str) -> Callable[[], np.ndarray]:
    data = text.encode()
    return lambda: np.asarray(pd.read_csv(io.BytesIO(data), index_col=0).to_numpy()[-1])
