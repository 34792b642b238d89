"""Serves python.js: a line of JSON in, a line of JSON out."""

import ctypes
import json
import runpy
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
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


def peak() -> int:
    """The most memory that this process has held. Unlike tracemalloc it sees C's too, and slows nothing."""
    return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])


def reset_peak() -> int:
    # Memory that was freed but kept would be used again unseen.
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")
    return peak()


def serve(request: dict[str, Any]) -> object:
    if "script" in request:
        prepare = runpy.run_path(request["script"])[request["name"]]
        prepared.append(prepare(**{name: load(value) for name, value in request["inputs"].items()}))
        return len(prepared) - 1
    if "run" in request:
        before = reset_peak() if request["weigh"] and sys.platform == "linux" else None
        start = time.perf_counter()
        answer = prepared[request["run"]]()
        timing = {"milliseconds": 1000 * (time.perf_counter() - start), "answer": answer}
        return timing if before is None else {**timing, "bytes": peak() - before}
    prepared.clear()
    return None


for line in sys.stdin:
    with redirect_stdout(sys.stderr):
        reply = serve(json.loads(line))
    print(json.dumps(reply, default=plain), flush=True)
