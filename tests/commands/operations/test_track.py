import re

import cv2
import numpy as np
import oracles
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from program import DATA, SAMPLES, VARIANTS, noise, refusal, require, rows_of, run, shared
from rodinia_avi import write_avi

HEART = SAMPLES / "heart.avi"


@pytest.fixture(params=[name for name in VARIANTS if name != "cuda-shared"])
def variant(request):
    require(request.param)
    return request.param


@pytest.fixture
def track(variant, tmp_path):
    """The rows of one point that is tracked through these frames."""

    def call(frames, start, *flags):
        clip, points, output = (
            write_avi(tmp_path / "clip.avi", frames),
            tmp_path / "in.csv",
            tmp_path / "out.csv",
        )
        points.write_text("contour,x,y\nendo,{},{}\n".format(*start))
        run(
            "track",
            clip,
            "--points",
            points,
            "-o",
            output,
            "--method",
            "classic",
            "--variant",
            variant,
            *flags,
        )
        return rows_of(output)

    return call


def places(rows):
    return [(float(row["x"]), float(row["y"])) for row in rows]


def test_reproduces_rodinias_result(variant, tmp_path):
    output = tmp_path / "result.txt"
    points = DATA / "heart.input.txt"
    run(
        "track",
        HEART,
        "--points",
        points,
        "-o",
        output,
        "--method=classic",
        "--format=rodinia",
        "--variant",
        variant,
    )
    ours, theirs = output.read_bytes(), (DATA / "heart.rodinia.txt").read_bytes()
    assert re.sub(rb"\d+\t", b"#", ours) == re.sub(rb"\d+\t", b"#", theirs)

    same = np.equal(*(np.int64(re.findall(rb"(\d+)\t", text)).reshape(104, 102) for text in (ours, theirs)))
    positions = np.hstack([same[:, :20] & same[:, 20:40], same[:, 40:71] & same[:, 71:]])
    assert positions.mean() >= 0.99


@pytest.mark.parametrize(
    ("start", "constants"),
    [((50.5, 40.49), (25, 40, 10, 0.87)), ((2, 77), (6, 9, 7, 0.3)), ((60, 30), (8, 7, 4, 0))],
)
def test_follows_the_five_steps_also_at_the_edges_of_frame_and_search(track, start, constants):
    speckle = cv2.GaussianBlur(noise(140, 160), (5, 5), 0)
    frames = [
        speckle[20 + i // 2 :, 30 - i :][:80, :101] // 2 + noise(80, 101, seed=i) // 16 for i in range(24)
    ]
    flags = [
        f"--{name}={value}"
        for name, value in zip(("template", "search", "max-move", "alpha"), constants, strict=True)
    ]
    rows = track(frames, start, *flags)
    expected = oracles.classic_track(frames, start, *constants)
    assert_array_equal(places(rows), expected[:, :2])
    assert_allclose([float(row["score"]) for row in rows], expected[:, 2], atol=3e-4)


def test_moves_from_minus_5_to_plus_4(track):
    first = noise(120, 120)
    for shift, reached in (-5, True), (4, True), (5, False):
        rows = track([first, np.roll(first, (shift, shift), (0, 1))], (60, 60))
        assert (places(rows)[1] == (60 + shift, 60 + shift)) == reached


def test_among_equal_scores_the_smallest_x_wins_and_then_the_smallest_y(track):
    y, x = np.mgrid[:120, :120]
    stripes = noise(7)[(x + y) % 7]
    assert places(track([stripes, stripes], (60, 60)))[1] == (55, 58)


def test_a_point_with_nothing_to_match_stays_and_is_lost(track):
    first = noise(120, 120)
    rows = track([first, np.full_like(first, 9), first], (60, 60))
    assert [(row["x"], row["y"], row["score"], row["state"]) for row in rows] == [
        ("60", "60", "1.0000", "ok"),
        ("60", "60", "0.0000", "lost"),
        ("60", "60", "1.0000", "ok"),
    ]


def test_the_csv_is_ordered_by_frame_and_keeps_names_as_text(tmp_path):
    points, output = tmp_path / "in.csv", tmp_path / "out.csv"
    points.write_text('contour,x,y\nepi,300,300\nepi,310,300\n"=A1, too",400,400\n')
    run("track", HEART, "--points", points, "-o", output, "--method", "classic", "--frames", 2)
    assert output.read_text().startswith("frame,contour,point,x,y,score,state,reason\n")
    order = [("epi", "0"), ("epi", "1"), ("'=A1, too", "0")]
    found = [(row["frame"], row["contour"], row["point"]) for row in rows_of(output)]
    assert found == [(frame, *point) for frame in "01" for point in order]
    assert "only endo and epi" in refusal(
        "track", HEART, "--points", points, "-o", output, "--format=rodinia", status=1
    )


def test_flags_override_the_constants_of_an_input_txt(tmp_path):
    def tracks(first_line, *flags):
        points, output = tmp_path / "input.txt", tmp_path / "out.csv"
        points.write_text(first_line + "\n1 0\n395\n423\n")
        run("track", HEART, "--points", points, "-o", output, "--method=classic", "--frames=12", *flags)
        return output.read_text()

    assert tracks("9 40 10 0.5") != tracks("25 40 10 0.5") == tracks("9 40 10 0.5", "--template=25")


@pytest.mark.parametrize(("name", "frames"), [("short-axis", 30), ("apical", 150)])
def test_tracks_a_real_echo_to_its_end(variant, tmp_path, name, frames):
    points, output = shared(f"echo/{name}.points.csv"), tmp_path / "out.csv"
    run(
        "track",
        shared(f"echo/{name}.mp4"),
        "--points",
        points,
        "-o",
        output,
        "--method=classic",
        "--variant",
        variant,
    )
    rows = rows_of(output)
    assert len(rows) == frames * len(rows_of(points))
    assert np.median([float(row["score"]) for row in rows]) > 0.5
