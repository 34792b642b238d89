"""Road distances between European cities: `eurodist`, from R's datasets package."""

from pathlib import Path

from scipy.spatial.distance import squareform

from ..sources import r_dataset, write_matrix

distances, attributes = r_dataset("eurodist", "dist")
write_matrix(Path(__file__).with_name("road-distances.csv"), attributes["Labels"], squareform(distances))
