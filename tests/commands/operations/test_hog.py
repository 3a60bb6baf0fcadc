import cv2
import numpy as np
import oracles
import pytest
from numpy.testing import assert_allclose
from program import noise, photo
from skimage.feature import hog

NORMS = {"l2": "L2", "l2-hys": "L2-Hys", "l1": "L1", "l1-sqrt": "L1-sqrt"}


@pytest.mark.parametrize(
    ("cell", "block", "bins", "norm"),
    [*((8, 2, 9, norm) for norm in NORMS), (7, 3, 9, "l2-hys"), (5, 1, 6, "l1"), (16, 4, 18, "l2")],
)
def test_floor_binning_equals_scikit_image(compute, cell, block, bins, norm):
    picture = photo("camera")[:301, 60:]
    descriptor = compute("hog", picture, cell=cell, block=block, bins=bins, norm=norm, binning="floor")
    expected = hog(picture, bins, (cell, cell), (block, block), NORMS[norm], feature_vector=False)
    assert descriptor.dtype == np.float32 and descriptor.shape == expected.shape
    assert_allclose(descriptor, expected, rtol=0, atol=1e-4)


@pytest.mark.parametrize("binning", ["nearest", "floor", "linear"])
@pytest.mark.parametrize(
    "flags",
    [
        {},
        {"cell": 3, "bins": 8},
        {"cell": 2, "block": 8, "bins": 2},
        {"cell": 61, "bins": 36, "norm": "l2-hys"},
    ],
    ids=str,
)
def test_equals_the_definition(compute, binning, flags):
    picture = photo("camera")[80:230, 150:421]
    expected = oracles.hog(picture, binning=binning, **flags)
    assert_allclose(compute("hog", picture, binning=binning, **flags), expected, rtol=0, atol=1e-5)


def ramp(gx, gy):
    y, x = np.mgrid[-4:5, -4:5]
    return (128 + gx * x + gy * y).astype(np.uint8)


def strongest_bin(compute, picture, **flags):
    middle = compute("hog", picture, cell=3, block=1, **flags)[1, 1].ravel()
    assert middle.max() == pytest.approx(1)
    return middle.argmax()


@pytest.mark.parametrize(("gx", "gy", "quarter"), [(5, 0, 0), (-5, 0, 0), (5, 5, 1), (0, -5, 2), (5, -5, 3)])
def test_an_angle_on_a_boundary_goes_to_the_upper_bin(compute, gx, gy, quarter):
    assert strongest_bin(compute, ramp(gx, gy), bins=4, binning="floor") == quarter
    assert strongest_bin(compute, ramp(gx, gy), bins=2) == (quarter + 1) // 2 % 2


def test_8_bins_keep_the_angles_near_180(compute):
    assert strongest_bin(compute, ramp(-28, 1), bins=8, binning="floor") == 7
    assert strongest_bin(compute, ramp(-28, 1), bins=8) == 0


def test_the_result_is_the_same_on_every_run(compute):
    assert len({compute("hog", noise(400, 500), binning="linear").tobytes() for _ in range(3)}) == 1


@pytest.mark.parametrize("falling", [True, False])
def test_a_glyph_runs_along_a_diagonal_edge(compute, falling):
    edge = np.triu(np.full((32, 32), 255, np.uint8))
    glyph = compute("hog", edge if falling else edge[:, ::-1], extension="png", cell=32, block=1, bins=4)
    glyph = glyph if falling else glyph[:, ::-1]
    assert glyph[8, 8] > 200 and glyph[23, 23] > 200
    assert glyph[8, 23] == 0 and glyph[23, 8] == 0


@pytest.mark.parametrize("size", [(224, 224), (64, 128), (700, 333)])
def test_resizing_is_bilinear_with_half_pixel_centres(compute, size):
    picture = photo("text")
    exact = cv2.resize(picture.astype(float), size, interpolation=cv2.INTER_LINEAR)
    descriptor = compute("hog", picture, resize="x".join(map(str, size)), binning="linear")
    resized = oracles.resize(picture, size)
    assert np.abs(resized - exact).max() <= 0.51
    assert np.abs(resized - cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)).max() <= 1
    assert_allclose(descriptor, oracles.hog(resized, binning="linear"), rtol=0, atol=1e-5)
