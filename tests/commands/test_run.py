import json
import shutil

import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import DATA, SAMPLES, photo, read_picture, refusal, run, write_picture

CHAIN = [
    {"op": "blur", "parameters": {"size": 7}},
    {"op": "noise", "enabled": False},
    {"op": "equalize"},
]


def chained(picture):
    return cv2.equalizeHist(cv2.GaussianBlur(picture, (7, 7), 0))


@pytest.fixture
def workspace(tmp_path):
    def write(**keys):
        folder = tmp_path / "work"
        (folder / "data").mkdir(parents=True, exist_ok=True)
        write_picture(folder / "data/in.png", photo("text"))
        (folder / "a.kscope").write_text(
            json.dumps({"format_version": 1, "input": "data/in.png", "chain": CHAIN, **keys})
        )
        return folder / "a.kscope"

    return write


def test_it_runs_the_chain_after_the_folder_has_moved(workspace, tmp_path):
    workspace(variant="cuda-shared").parent.rename(tmp_path / "moved")
    run("run", tmp_path / "moved/a.kscope", "-o", tmp_path / "out.npy", cwd="/")
    assert_array_equal(np.load(tmp_path / "out.npy"), chained(photo("text")))


def test_it_applies_the_chain_to_another_file_and_to_each_picture_of_a_folder(workspace, tmp_path):
    run("run", workspace(), "--input", SAMPLES / "camera.png", "-o", tmp_path / "one.png")
    assert_array_equal(read_picture(tmp_path / "one.png"), chained(photo("camera")))

    (tmp_path / "all/sub").mkdir(parents=True)
    for name, picture in [("a.png", "cell"), ("a.bmp", "text"), ("sub/b.png", "brick")]:
        write_picture(tmp_path / "all" / name, photo(picture))
    (tmp_path / "all/broken.png").write_bytes((SAMPLES / "text.png").read_bytes()[:200])
    result = run("run", workspace(), "--input", tmp_path / "all", "-o", tmp_path / "out", status=1)
    assert "broken.png" in result.stderr and "3 of 4" in result.stderr
    for name, picture in [("a.png.png", "cell"), ("a.bmp.png", "text"), ("sub/b.png", "brick")]:
        assert_array_equal(read_picture(tmp_path / "out" / name), chained(photo(picture)))
    assert "among their inputs" in refusal(
        "run", workspace(), "--input", tmp_path / "all", "-o", tmp_path / "all", status=2
    )


def test_a_chain_that_ends_in_hog_gives_rows_for_a_folder(workspace, tmp_path):
    (tmp_path / "all").mkdir()
    shutil.copy(SAMPLES / "brick.png", tmp_path / "all")
    file = workspace(chain=[*CHAIN, {"op": "hog", "parameters": {"resize": "64x64"}}])
    run("run", file, "--input", tmp_path / "all", "-o", tmp_path / "rows.npy")
    run(
        "hog",
        write_picture(tmp_path / "b.png", chained(photo("brick"))),
        "--resize",
        64,
        "-o",
        tmp_path / "one.npy",
    )
    assert_array_equal(np.load(tmp_path / "rows.npy"), np.load(tmp_path / "one.npy").reshape(1, -1))


def test_a_tracking_workspace_keeps_its_corrections_range_and_calibration(tmp_path):
    run("run", DATA / "format-1.kscope", "-o", tmp_path / "t.csv", "--measurements", tmp_path / "m.csv")
    tracks = (tmp_path / "t.csv").read_text().splitlines()
    assert len(tracks) == 1 + 10 * 5
    (manual,) = (line.split(",") for line in tracks if line.endswith("manual,"))
    assert (manual[:3], float(manual[3]), float(manual[4])) == (["6", "endo", "1"], 222, 280.5)
    assert tracks[5].startswith('0,"\'=valve, ""é""",0,')
    last = (tmp_path / "m.csv").read_text().splitlines()[-1]
    assert last.startswith("9,0.18") and last.split(",")[13:15] == ["mm", "1"]


def test_corrections_stay_with_a_clip_that_has_moved_and_not_with_another(tmp_path):
    shutil.copy(DATA / "format-1.kscope", tmp_path)
    shutil.copy(SAMPLES / "heart.avi", tmp_path / "other.avi")
    for clip, kept in (SAMPLES / "heart.avi", True), (tmp_path / "other.avi", False):
        warnings = run("run", tmp_path / "format-1.kscope", "--input", clip, "-o", tmp_path / "t.csv").stderr
        assert ("manual" in (tmp_path / "t.csv").read_text()) == kept
        assert ("corrections are for another clip" in warnings) != kept


def test_what_cannot_be_run_is_refused_with_the_reason(workspace, tmp_path):
    def refused(status=1, **keys):
        return refusal("run", workspace(**keys), "-o", tmp_path / "out.png", status=status)

    assert "a.kscope: a newer KernelScope saved it" in refused(format_version=3)
    assert "gone.png is not there; name it with --input" in refused(input="gone.png")
    assert "HOG gives no picture" in refused(chain=[{"op": "hog"}, {"op": "blur"}])
    assert not (tmp_path / "out.png").exists()
    for other in [], ["--input", SAMPLES / "camera.png"]:
        refusal("run", workspace(), *other, "-o", tmp_path / "work/data/in.png", status=2)
