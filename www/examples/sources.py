"""Gets the packages that the examples come from, and writes their tables."""

import csv
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np


@contextmanager
def debian_package(name: str) -> Iterator[Path]:
    """The files of a Debian package, unpacked without installing it."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", name], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", next(Path(folder).glob("*.deb")), folder], check=True)
        yield Path(folder)


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def write_matrix(path: Path, labels: Sequence[str], matrix: np.ndarray) -> None:
    rows = ([label, *(f"{value:g}" for value in row)] for label, row in zip(labels, matrix, strict=True))
    write_rows(path, [["", *labels], *rows])
