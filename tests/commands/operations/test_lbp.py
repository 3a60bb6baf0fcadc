import math

import cv2
import numpy as np
import oracles
import pytest
from numpy.testing import assert_array_equal
from program import noise, photo
from skimage.feature import local_binary_pattern

METHODS = {"raw": "default", "ror": "ror", "uniform": "uniform", "nri-uniform": "nri_uniform"}


@pytest.mark.parametrize(
    ("name", "radius", "samples", "mapping", "share"),
    [
        *(("grass", 1, 8, mapping, 0.999) for mapping in METHODS),
        ("grass", 2, 16, "nri-uniform", 0.99),
        ("grass", 3, 24, "ror", 0.99),
        ("grass", 1.5, 12, "uniform", 0.99),
        ("camera", 2, 16, "raw", 0.97),
    ],
)
def test_agrees_with_scikit_image_but_for_its_rounding_of_ties(
    compute, name, radius, samples, mapping, share
):
    codes = compute("lbp", photo(name), radius=radius, samples=samples, mapping=mapping)
    expected = local_binary_pattern(photo(name), samples, radius, METHODS[mapping])
    margin = math.ceil(radius)
    assert (codes == expected)[margin:-margin, margin:-margin].mean() >= share


@pytest.mark.parametrize("mapping", METHODS)
@pytest.mark.parametrize(("radius", "samples"), [(1, 8), (0.5, 4), (2.3, 13), (16, 32)])
def test_equals_the_definition_on_a_picture_that_is_not_square(compute, radius, samples, mapping):
    picture = photo("camera")[100:170, 180:331]
    codes = compute("lbp", picture, radius=radius, samples=samples, mapping=mapping)
    assert_array_equal(codes, oracles.lbp(picture, radius, samples, mapping))


@pytest.mark.parametrize(("samples", "dtype"), [(8, np.uint8), (9, np.uint16), (32, np.uint32)])
def test_a_flat_area_sets_every_bit_in_a_type_that_fits(compute, samples, dtype):
    codes = compute("lbp", np.full((9, 20), 201, np.uint8), radius=2.5, samples=samples)
    assert codes.dtype == dtype
    assert_array_equal(codes, np.pad(np.full((3, 14), 2**samples - 1), 3))


def test_a_diagonal_sample_that_ties_exactly_sets_its_bit(compute):
    # 75 * (90 + 91) = 181 * 75, in the weights of a diagonal at radius 1.
    picture = np.uint8([[0, 190, 25], [0, 100, 191], [0, 0, 0]])
    assert compute("lbp", picture)[1, 1] == 0b111
    picture[0, 2] -= 1
    assert compute("lbp", picture)[1, 1] == 0b101


def test_colour_becomes_grey_first(compute):
    picture = noise(40, 50, 3)
    expected = oracles.lbp(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), 1, 8, "raw")
    assert_array_equal(compute("lbp", picture), expected)


@pytest.mark.parametrize(
    ("samples", "mapping", "listed"), [(8, "raw", 256), (8, "uniform", 10), (20, "raw", 0)]
)
def test_the_histogram_leaves_out_the_margin(compute, samples, mapping, listed):
    picture = noise(12, 15)
    text = compute("lbp", picture, extension="csv", radius=2, samples=samples, mapping=mapping)
    inner = oracles.lbp(picture, 2, samples, mapping)[2:-2, 2:-2]
    codes = range(listed) or np.unique(inner)
    assert text.splitlines() == ["code,count", *(f"{code},{(inner == code).sum()}" for code in codes)]


def test_the_picture_is_viridis(compute):
    picture = noise(64, 64)
    codes = oracles.lbp(picture, 1, 8, "raw").astype(np.uint8)
    expected = cv2.applyColorMap(codes, cv2.COLORMAP_VIRIDIS)[..., ::-1]
    assert np.abs(compute("lbp", picture, extension="png").astype(int) - expected).max() <= 6
