"""Runs each exported zip's script, and prints what each said and saved, as JSON.

One process runs them all, since importing the libraries takes longer than any script.
"""

import contextlib
import io
import json
import runpy
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np


def run(folder: Path) -> dict[str, object]:
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        runpy.run_path(str(folder / "analysis.py"))
    saved = {path.stem: np.load(path) for path in folder.glob("*.npy")}
    lists = {name: np.where(np.isnan(array), None, array).tolist() for name, array in saved.items()}
    return {"printed": printed.getvalue(), "script": (folder / "analysis.py").read_text("utf-8"), **lists}


def results(archive: str) -> dict[str, object]:
    """Also with other data saved over the first dataset, where the name asks for that."""
    with tempfile.TemporaryDirectory() as name:
        zipfile.ZipFile(archive.removeprefix("larger:")).extractall(name)
        if archive.startswith("larger:"):
            np.save(Path(name, "data/1.npy"), np.random.default_rng(0).normal(size=(30, 4, 5)))
        return run(Path(name))


print(json.dumps([results(archive) for archive in sys.argv[1:]]))
