"""Serves python.js: a line of JSON in, a line of JSON out."""

import json
import runpy
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import numpy as np

# An answer is only for checking, so a long one is cut to its first numbers.
ANSWER_LENGTH = 1000
prepared: list[Callable[[], object]] = []


def load(value: Any) -> object:
    return np.fromfile(value["path"]).reshape(value["shape"]) if isinstance(value, dict) else value


def plain(value: Any) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return np.ravel(value)[:ANSWER_LENGTH].tolist() if value.ndim else value.item()
    return None


def serve(request: dict[str, Any]) -> object:
    if "script" in request:
        prepare = runpy.run_path(request["script"])[request["name"]]
        prepared.append(prepare(**{name: load(value) for name, value in request["inputs"].items()}))
        return len(prepared) - 1
    if "run" in request:
        start = time.perf_counter()
        answer = prepared[request["run"]]()
        return {"milliseconds": 1000 * (time.perf_counter() - start), "answer": answer}
    prepared.clear()
    return None


for line in sys.stdin:
    with redirect_stdout(sys.stderr):
        reply = serve(json.loads(line))
    print(json.dumps(reply, default=plain), flush=True)
