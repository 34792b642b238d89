"""Road distances between European cities: `eurodist`, from R's datasets package."""

import lzma
from pathlib import Path

import rdata
from scipy.spatial.distance import squareform

from ..sources import debian_package, write_matrix

# An entry of R's lazy-load database is its length in four bytes, a letter for the method, then raw LZMA2.
HEADER_BYTES = 5

with debian_package("r-base-core") as root:
    data = root / "usr/lib/R/library/datasets/data"
    start, length = rdata.read_rds(data / "Rdata.rdx")["variables"]["eurodist"]
    packed = (data / "Rdata.rdb").read_bytes()[start + HEADER_BYTES : start + length]

serialised = lzma.decompress(packed, lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])
labels, distances = rdata.conversion.convert(
    rdata.parser.parse_data(serialised, extension=".rds"),
    constructor_dict={"dist": lambda values, attributes: (attributes["Labels"], values)},
)
write_matrix(Path(__file__).with_name("road-distances.csv"), list(labels), squareform(distances))
