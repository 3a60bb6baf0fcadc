"""A workspace of format 1 counts a TIFF's pages and a folder's files by name, as its release did."""

import json

import numpy as np
import pytest
import tifffile
from dicom_files import write_dicom
from numpy.testing import assert_array_equal
from program import noise, rows_of, run

PLANES = noise(6, 96, 96)
POINTS = [{"name": "endo", "frame": 5, "points": [[48, 48]]}]


@pytest.fixture(params=["stack.tif", "study"])
def source(request, tmp_path):
    """The planes in their stored order. Sorted, the clip is planes 0, 2 and 4."""
    path = tmp_path / request.param
    if path.suffix:
        tifffile.imwrite(path, PLANES.reshape(3, 2, 96, 96), imagej=True, metadata={"axes": "TCYX"})
        return path
    path.mkdir()
    for index, plane in enumerate(PLANES):
        write_dicom(path / f"IM{index + 8}", plane[None], SeriesInstanceUID=f"1.2.{index % 2}")
    return path


def saved(source, **keys):
    file = source.with_name("w.kscope")
    chain = [{"op": "blur", "parameters": {"size": 1}}]
    file.write_text(json.dumps({"format_version": 1, "input": source.name, "chain": chain, **keys}))
    return file


@pytest.mark.parametrize(
    ("keys", "plane"),
    [({}, 1), ({"format_version": 2, "stored_order": True}, 1), ({"format_version": 2}, 2)],
    ids=["format 1", "saved again", "format 2"],
)
def test_the_saved_frame(source, tmp_path, keys, plane):
    warnings = run("run", saved(source, frame=1, **keys), "-o", tmp_path / "out.npy").stderr
    assert_array_equal(np.load(tmp_path / "out.npy"), PLANES[plane])
    assert ("as they are stored" in warnings) == (plane == 1)


def test_the_tracks_are_those_of_the_plain_pages(source, tmp_path):
    tifffile.imwrite(tmp_path / "plain.tif", PLANES, photometric="minisblack")
    found = []
    for clip in source, tmp_path / "plain.tif":
        run("run", saved(clip, chain=[{"op": "track"}], contours=POINTS), "-o", tmp_path / "t.csv")
        found.append(rows_of(tmp_path / "t.csv"))
    assert found[0] == found[1] and len(found[0]) == 6


def test_without_frame_numbers_or_on_another_input_the_clip_is_sorted(source, tmp_path):
    other = [saved(tmp_path / "gone.tif", frame=1).rename(tmp_path / "other.kscope"), "--input", source]
    for arguments in [saved(source)], other:
        assert "the first" in run("run", *arguments, "-o", tmp_path / "out.avi").stderr
