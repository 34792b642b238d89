"""Rothkopf's Morse code confusions, as the dissimilarities that come with GGobi."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from ..sources import debian_package, write_matrix

with debian_package("ggobi") as root:
    document = ElementTree.parse(root / "usr/share/ggobi/data/morsecodes.xml")

labels = [record.attrib["label"] for record in document.findall("data[@name='morsecodes']/records/record")]
matrix = np.zeros((len(labels), len(labels)))
for record in document.findall("data[@name='distance']/records/record"):
    matrix[int(record.attrib["source"]) - 1, int(record.attrib["destination"]) - 1] = float(record.text or "")
write_matrix(Path(__file__).with_name("morse-dissimilarities.csv"), labels, matrix)
