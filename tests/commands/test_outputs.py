"""No command loses a result, replaces an input, or leaves half of its files."""

import json
import os
import resource

import cv2
import numpy as np
import pytest
import tifffile
from numpy.testing import assert_array_equal
from program import (
    SAMPLES,
    full_disk,
    noise,
    not_on_windows,
    read_picture,
    refusal,
    rows_of,
    run,
    write_picture,
)

HEART, POINTS = SAMPLES / "heart.avi", SAMPLES / "heart.points.csv"
UNCHANGED = [{"op": "blur", "parameters": {"size": 1}}]
TRACKING = {
    "input": str(HEART),
    "chain": [{"op": "track"}],
    "range": [0, 3],
    "contours": [{"name": "endo", "frame": 0, "points": [[422, 394], [321, 497], [221, 394]]}],
}


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def workspace(tmp_path):
    def write(**keys):
        work = {"format_version": 1, "sample": "text.png", "chain": UNCHANGED, **keys}
        if "input" in keys:
            del work["sample"]
        (tmp_path / "w.kscope").write_text(json.dumps(work))
        return "w.kscope"

    return write


def pictures(folder, *names):
    for seed, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_picture(folder / name, noise(24, 24, seed=seed))


def tree(folder):
    """All that is in and below the folder, hidden files and empty folders too."""
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


LIMITS_OPEN_FILES = not_on_windows("a limit on open files")


def few_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))


def few_files_and_a_full_disk():
    few_files()
    full_disk()


@pytest.mark.parametrize(
    "names",
    [
        ("a.jpg", "a.png", "a.png.png"),
        ("a.bmp", "a.pgm", "a.bmp.bmp", "a.bmp.png", "a.bmp.png.pgm"),
        ("a.bmp", "a.png/b.png", "a.bmp.png/c.png"),
    ],
)
def test_pictures_with_like_names_each_get_a_result(workspace, tmp_path, names):
    pictures(tmp_path / "in", *names)
    run("run", workspace(), "--input", "in", "-o", "out")
    inputs, results = (
        sorted(read_picture(path).tobytes() for path in (tmp_path / folder).rglob("*") if path.is_file())
        for folder in ("in", "out")
    )
    assert results == inputs


def test_a_folders_results_never_replace_its_pictures(workspace, tmp_path):
    pictures(tmp_path / "work/photos", "a.png", "photos/a.png")
    (tmp_path / "links").mkdir()
    (tmp_path / "links/photos").symlink_to("../work/photos")
    file = workspace(chain=[{"op": "blur"}])
    before = tree(tmp_path)
    for output in "work", "links":
        assert "replace the input" in refusal("run", file, "--input", "work/photos", "-o", output, status=2)
    assert tree(tmp_path) == before


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("blur in/a.png -o hard.png", "replace the input"),
        ("blur in/a.png -o soft.png", "replace the input"),
        ("blur in -o in/b.png", "replace the input"),
        ("in/a.png --screenshot in/../in/a.png", "replace the input"),
        ("track in --points p.csv -o t.csv --beats p.csv", "replace the input"),
        ("track in --points p.csv -o t.csv --measurements in/../t.csv", "two outputs"),
        pytest.param(
            "track in --points p.csv -o t.csv --measurements to-t.csv",
            "two outputs",
            marks=not_on_windows("symbolic links"),
        ),
        ("hog in -o rows.npy --memory-log rows.names.csv", "two outputs"),
        ("hog in -o rows.npy --memory-log in/a.png", "replace the input"),
        ("run w.kscope -o w.kscope", "replace the input"),
        ("run w.kscope -o theirs.csv", "replace the input"),
    ],
)
def test_a_clash_is_refused_and_changes_nothing(workspace, tmp_path, command, reason):
    pictures(tmp_path / "in", "a.png", "b.png")
    os.link("in/a.png", "hard.png")
    os.symlink("in/a.png", "soft.png")
    os.symlink("t.csv", "to-t.csv")
    (tmp_path / "p.csv").write_text("12,12\n")
    (tmp_path / "theirs.csv").write_text("frame,contour,point,x,y\n0,endo,0,12,12\n")
    workspace(**TRACKING, rival={"file": "theirs.csv"})
    before = tree(tmp_path)
    assert reason in refusal(*command.split(), status=2)
    assert tree(tmp_path) == before


@pytest.mark.parametrize("failing", ["-o", "--measurements", "--beats", "--overlay"])
def test_tracking_writes_all_of_its_files_or_none(tmp_path, failing):
    outputs = {"-o": "t.csv", "--measurements": "m.csv", "--beats": "b.csv", "--overlay": "o.avi"}
    for older in "t.csv", "b.csv":
        (tmp_path / older).write_text("older")
    outputs[failing] = "full-" + outputs[failing]
    os.symlink("/dev/full", outputs[failing])
    before = tree(tmp_path)
    flags = [word for pair in outputs.items() for word in pair]
    errors = run("track", HEART, "--points", POINTS, "--frames=2", *flags, status=1).stderr
    assert outputs[failing] in errors.splitlines()[-1]
    assert tree(tmp_path) == before


def test_a_data_set_is_not_written_without_its_log(tmp_path):
    pictures(tmp_path / "in", "a.png", "b.png")
    (tmp_path / "rows.npy").write_text("older")
    before = tree(tmp_path)
    assert "/dev/full" in run("hog", "in", "-o", "rows.npy", "--memory-log", "/dev/full", status=1).stderr
    assert tree(tmp_path) == before


@pytest.mark.parametrize("output", ["old", "new/deeper/"])
@pytest.mark.parametrize(
    "limits", [full_disk, pytest.param(few_files_and_a_full_disk, marks=LIMITS_OPEN_FILES)]
)
def test_a_full_disk_leaves_no_result_and_no_new_folder(workspace, tmp_path, output, limits):
    pictures(tmp_path / "in", *(f"{i % 3}/{i}.png" for i in range(40)))
    write_picture(tmp_path / "in/z.png", noise(100, 100))
    pictures(tmp_path / "old", "other.png", "0/0.png", "2/38.png")
    file = workspace()
    before = tree(tmp_path)
    assert "z.png" in refusal("run", file, "--input", "in", "-o", output, status=1, preexec_fn=limits)
    assert tree(tmp_path) == before


@LIMITS_OPEN_FILES
def test_there_may_be_more_results_than_open_files(workspace, tmp_path):
    pictures(tmp_path / "in", *(f"{i}.png" for i in range(70)))
    pictures(tmp_path / "out", "69.png", "0.png")
    run("run", workspace(), "--input", "in", "-o", "out", preexec_fn=few_files)
    assert sorted(os.listdir("out")) == sorted(os.listdir("in"))
    for name in os.listdir("in"):
        assert_array_equal(read_picture(tmp_path / "out" / name), read_picture(tmp_path / "in" / name))


def test_a_folders_table_holds_each_pictures_rows(workspace, tmp_path):
    names = ["a, b.png", "c.png", "sub/d.png"]
    pictures(tmp_path / "in", *names)
    expected = []
    for name in names:
        run("lbp", f"in/{name}", "-o", "one.csv")
        expected += [{**row, "filename": name} for row in rows_of(tmp_path / "one.csv")]
    run("lbp", "in", "-o", "l.csv")
    assert rows_of(tmp_path / "l.csv") == expected
    run("run", workspace(chain=[{"op": "lbp"}]), "--input", "in", "-o", "run.csv")
    assert rows_of(tmp_path / "run.csv") == expected

    (tmp_path / "in/b.png").write_bytes((tmp_path / "in/c.png").read_bytes()[:60])
    errors = run("lbp", "in", "-o", "rest.csv", status=1).stderr
    assert "b.png" in errors and "3 of 4" in errors
    assert rows_of(tmp_path / "rest.csv") == expected


def test_one_picture_of_a_folder_is_chosen_or_warned_of(tmp_path):
    pictures(tmp_path / "in", "a.png", "b.png")
    assert "only the first of its 2" in run("lbp", "in", "-o", "l.png").stderr
    assert run("lbp", "in", "--frame=1", "-o", "l.csv").stderr == ""
    run("lbp", "in/b.png", "-o", "b.csv")
    assert rows_of(tmp_path / "l.csv") == rows_of(tmp_path / "b.csv")


def test_run_writes_the_reference_chains_tracks_once_they_are_swapped(workspace, tmp_path):
    def tracks(**keys):
        run("run", workspace(**TRACKING | keys), "-o", "t.csv")
        return rows_of(tmp_path / "t.csv")

    classic = [{"op": "track", "parameters": {"method": "classic"}}]
    swapped = tracks(rival={"chain": classic}, view={"reviews_rival": True})
    assert swapped == tracks(chain=classic)
    assert swapped != tracks(rival={"chain": classic}) == tracks()


@pytest.fixture
def swapped_file(workspace, tmp_path):
    def write(frames):
        rows = "".join(f"{frame},endo,0,{300 + frame},200\n" for frame in range(frames))
        (tmp_path / "theirs.csv").write_text("frame,contour,point,x,y\n" + rows)
        rival = {"file": "theirs.csv", "shift": [-1, 0.5]}
        return workspace(**TRACKING, rival=rival, view={"reviews_rival": True})

    return write


def test_run_writes_the_reference_files_tracks_once_they_are_swapped(swapped_file, tmp_path):
    assert run("run", swapped_file(104), "-o", "t.csv").stderr == ""
    places = [(float(row["x"]), float(row["y"])) for row in rows_of(tmp_path / "t.csv")]
    assert places == [(299 + frame, 200.5) for frame in range(104)]

    assert "tracked anew" in run("run", swapped_file(104), "--points", POINTS, "-o", "t.csv").stderr
    assert len(rows_of(tmp_path / "t.csv")) == 4 * len(rows_of(POINTS))


def test_run_warns_of_another_clips_tracks(swapped_file):
    assert "another clip" in run("run", swapped_file(30), "-o", "t.csv").stderr


def test_a_workspace_keeps_its_series_and_channel_unless_flags_choose_others(workspace, tmp_path):
    stacks = noise(2, 3, 2, 24, 32)
    with tifffile.TiffWriter("s.ome.tif", ome=True) as file:
        for stack in stacks:
            file.write(stack, photometric="minisblack", metadata={"axes": "TCYX"})
    file = workspace(input="s.ome.tif", series=1, channel=1, frame=2, chain=[{"op": "equalize"}])
    for flags, series, channel in ([], 1, 1), (["--series=0"], 0, 1), (["--channel=0"], 1, 0):
        run("run", file, "-o", "out.npy", *flags)
        assert_array_equal(np.load("out.npy"), cv2.equalizeHist(stacks[series, 2, channel]))
    assert "channel" in refusal("run", workspace(input="s.ome.tif", channel=2), "-o", "none.npy", status=1)


def test_a_saved_series_and_channel_are_left_out_for_an_input_without_any(workspace, tmp_path):
    (tmp_path / "plain/sub").mkdir(parents=True)
    picture = write_picture(tmp_path / "plain/sub/a.png", noise(24, 32))
    file = workspace(series=1, channel=1, chain=[{"op": "equalize"}])
    for source, output in (picture, "out.png"), ("plain", "results"):
        warnings = run("run", file, "--input", source, "-o", output).stderr
        assert "series is left out" in warnings and "channel is left out" in warnings
    assert (
        "leave --series out"
        in run("run", file, "--input", picture, "--series=1", "-o", "a.png", status=1).stderr
    )


@pytest.mark.parametrize("shape", [(1, 1), (3, 1, 3), (65, 129), (67, 131, 3)])
def test_other_programs_read_a_png_whole_and_a_jpeg_as_opencv_writes_it(tmp_path, shape):
    picture = np.random.default_rng(1).integers(0, 256, shape, np.uint8)
    cv2.imwrite(str(tmp_path / "in.png"), picture)
    for name in "out.png", "out.jpg":
        run("blur", tmp_path / "in.png", "--size=1", "-o", tmp_path / name)
    assert_array_equal(cv2.imread(str(tmp_path / "out.png"), cv2.IMREAD_UNCHANGED), picture)
    assert_array_equal(
        cv2.imread(str(tmp_path / "out.jpg"), cv2.IMREAD_UNCHANGED),
        cv2.imdecode(cv2.imencode(".jpg", picture)[1], cv2.IMREAD_UNCHANGED),
    )
