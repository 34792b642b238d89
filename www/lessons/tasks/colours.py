"""Writes colours.txt: screen colours that approximate the 14 lights of Ekman (1954).

A screen cannot show a light of one wavelength. Each patch keeps the light's dominant wavelength, is mixed with
white until sRGB holds it, and is dimmed a little where the eye is less sensitive.
"""

from math import exp
from pathlib import Path

WAVELENGTHS = [434, 445, 465, 472, 490, 504, 537, 555, 584, 600, 610, 628, 651, 674]

# The CIE 1931 observer as sums of skewed Gaussians (Wyman, Sloan and Shirley, 2013): height, peak and two widths.
OBSERVER = [
    [(1.056, 599.8, 37.9, 31.0), (0.362, 442.0, 16.0, 26.7), (-0.065, 501.1, 20.4, 26.2)],
    [(0.821, 568.8, 46.9, 40.5), (0.286, 530.9, 16.3, 31.1)],
    [(1.217, 437.0, 11.8, 36.0), (0.681, 459.0, 26.0, 13.8)],
]
XYZ_TO_RGB = [(3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.2040, 1.0570)]
# Past this the true hue hardly changes, and the fitted one drifts.
REDDEST = 650


def tristimulus(nm: float) -> list[float]:
    return [
        sum(
            top * exp(-0.5 * ((nm - peak) / (below if nm < peak else above)) ** 2)
            for top, peak, below, above in lobes
        )
        for lobes in OBSERVER
    ]


def encoded(linear: float) -> int:
    return round(
        255 * (12.92 * linear if linear <= 0.0031308 else 1.055 * float(linear ** (1 / 2.4)) - 0.055)
    )


def patch(nm: int) -> str:
    xyz = tristimulus(min(nm, REDDEST))
    rgb = [sum(weight * value for weight, value in zip(row, xyz, strict=True)) for row in XYZ_TO_RGB]
    brightness = tristimulus(nm)[1] ** 0.2
    return "#" + "".join(
        f"{encoded(brightness * (value - min(rgb)) / (max(rgb) - min(rgb))):02x}" for value in rgb
    )


if __name__ == "__main__":
    Path(__file__).with_suffix(".txt").write_text("".join(f"{nm} nm {patch(nm)}\n" for nm in WAVELENGTHS))
