"""Beats, volumes, strain rates and the report, against half-ellipsoids whose answers are known."""

import base64
import json
import xml.etree.ElementTree as ET

import cv2
import numpy as np
import pytest
from numpy.testing import assert_allclose
from program import SAMPLES, not_on_windows, refusal, rows_of, run, shared
from rodinia_avi import write_avi

SVG = "{http://www.w3.org/2000/svg}"
RATE, MM = 50, 0.4
BEAT = np.sin(np.pi * np.arange(41) / 40) ** 2  # the share of the contraction in each frame


def ventricle(phases, half_width=50, narrowing=0.3, shortening=0.2, turn=0.0):
    """Frames by points of half an ellipse that is 200 px long, from the left hinge over the apex."""
    angles = np.linspace(0, np.pi, 121)
    across = -half_width * np.outer(1 - narrowing * phases, np.cos(angles))
    along = -200 * np.outer(1 - shortening * phases, np.sin(angles))
    return 200 + 300j + (across + 1j * along) * np.exp(1j * turn)


@pytest.fixture
def workspace(tmp_path):
    """Writes a workspace that reviews the given tracks in place of its own."""

    def call(walls, name="view", clip_name=None, **measuring):
        clip = write_avi(tmp_path / f"{clip_name or name}.avi", np.full((len(walls), 400, 400), 90, np.uint8))
        rows = [
            f"{f},endo,{i},{p.real},{p.imag}\n" for f, wall in enumerate(walls) for i, p in enumerate(wall)
        ]
        (tmp_path / f"{name}.csv").write_text("frame,contour,point,x,y\n" + "".join(rows))
        keys = {
            "format_version": 2,
            "input": clip.name,
            "chain": [{"op": "track"}],
            "rival": {"file": f"{name}.csv"},
            "view": {"reviews_rival": True},
            "measuring": {"fps": RATE, **measuring},
        }
        (tmp_path / f"{name}.kscope").write_text(json.dumps(keys))
        return tmp_path / f"{name}.kscope"

    return call


@pytest.fixture
def beats_of(tmp_path):
    def call(work, *flags):
        run("run", work, "-o", tmp_path / "tracks.csv", "--beats", tmp_path / "beats.csv", *flags)
        return rows_of(tmp_path / "beats.csv")

    return call


def numbers(row, *names):
    return [float(row[name]) for name in names]


def ends(beats):
    return [(int(beat["end_diastole"]), int(beat["end_systole"])) for beat in beats]


def half_ellipsoid(a, b, length):
    """In ml, from px."""
    return 2 / 3 * np.pi * a * b * length * MM**3 / 1000


VOLUMES = "end_diastolic_volume", "end_systolic_volume", "ejection_fraction"


@pytest.mark.parametrize("turn", [0, 0.5])
def test_the_volumes_are_those_of_half_an_ellipsoid_however_it_is_turned(workspace, beats_of, turn):
    (beat,) = beats_of(workspace(ventricle(BEAT, turn=turn), mm_per_px=MM))
    full, emptied = half_ellipsoid(50, 50, 200), half_ellipsoid(35, 35, 160)
    assert_allclose(numbers(beat, *VOLUMES), [full, emptied, 1 - emptied / full], rtol=0.002)
    assert (beat["planes"], beat["quality"]) == ("1", "unchecked")


def test_without_a_calibration_there_is_an_ejection_fraction_and_no_volume(workspace, beats_of):
    (beat,) = beats_of(workspace(ventricle(BEAT)))
    assert float(beat["ejection_fraction"]) == pytest.approx(1 - 0.7**2 * 0.8, abs=0.001)
    assert beat["end_diastolic_volume"] == beat["end_systolic_volume"] == ""


@pytest.mark.parametrize("calibration", [{"mm_per_px": 2 * MM}, {}])
def test_biplane_volumes_take_a_width_from_each_view(workspace, beats_of, calibration):
    halved = (ventricle(BEAT[::2], half_width=70, narrowing=0.1) + 200) / 2  # another size and frame count
    second = workspace(halved, "second", **calibration)
    (beat,) = beats_of(workspace(ventricle(BEAT), mm_per_px=MM), "--second-view", second)
    full, emptied = half_ellipsoid(50, 70, 200), half_ellipsoid(35, 63, 160)
    assert_allclose(numbers(beat, *VOLUMES), [full, emptied, 1 - emptied / full], rtol=0.002)
    assert beat["planes"] == "2"


def test_a_second_view_without_volumes_is_refused(workspace, tmp_path):
    command = ["run", workspace(ventricle(BEAT)), "-o", tmp_path / "out.csv", "--second-view"]
    assert "no beat" in refusal(*command, workspace(ventricle(0 * BEAT), "still"), status=1)
    ring = 200 + 200j + np.outer(80 - 20 * BEAT, np.exp(2j * np.pi * np.arange(20) / 20))
    assert "open contour named endo" in refusal(*command, workspace(ring, "ring"), status=1)
    assert not (tmp_path / "out.csv").exists()


def test_strain_its_rate_and_its_time_to_peak_are_those_of_an_even_shrinking(workspace, beats_of, tmp_path):
    work = workspace(ventricle(BEAT, narrowing=0.2))
    (beat,) = beats_of(work, "--measurements", tmp_path / "frames.csv")
    fastest = -0.2 * np.pi * RATE / 40  # the slope of -0.2 sin²
    assert_allclose(
        numbers(beat, "gls", "peak_strain_rate", "time_to_peak"), [-0.2, fastest, 0.4], rtol=0.006
    )
    assert_allclose(numbers(beat, *(f"time_to_peak_{i}" for i in range(1, 7))), 0.4)
    rates = [float(row["strain_rate"]) for row in rows_of(tmp_path / "frames.csv")]
    assert_allclose(rates[1:-1], fastest * np.sin(2 * np.pi * np.arange(1, 40) / 40), atol=0.01)


def test_a_late_segment_has_a_later_peak(workspace, beats_of):
    walls = ventricle(BEAT)
    late = np.sin(np.pi * np.clip(np.arange(41) - 8, 0, 32) / 32) ** 2
    walls[:, :20] = walls[:, 20:21] + np.outer(1 - 0.2 * late, walls[0, :20] - walls[0, 20])
    (beat,) = beats_of(workspace(walls))
    assert numbers(beat, "time_to_peak_1", "time_to_peak_5") == [24 / RATE, 20 / RATE]


def test_segments_are_named_from_the_pictures_left_whichever_way_the_wall_was_drawn(workspace, beats_of):
    def names(walls, view):
        (beat,) = beats_of(workspace(walls), "--view", view)
        return [beat[f"segment_{i}"] for i in range(1, 7)]

    four = names(ventricle(BEAT), "a4c")
    assert (four[0], four[3], four[5]) == ("basal inferoseptal", "apical lateral", "basal anterolateral")
    assert names(ventricle(BEAT)[:, ::-1], "a4c") == four[::-1]
    assert names(ventricle(BEAT), "a2c")[::5] == ["basal inferior", "basal anterior"]
    assert names(ventricle(BEAT), "short-axis") == [""] * 6


@pytest.mark.parametrize(
    ("phases", "expected"),
    [
        (BEAT[:21], [(0, 20)]),
        (BEAT[20:], [(20, 0)]),
        (BEAT[:12], []),
        (BEAT[9:21], []),
        (np.r_[0.5, 0.42, 0.4 + 0.6 * BEAT[:20], BEAT[20:40], 0.7 * BEAT[:32]], [(2, 22), (42, 62)]),
    ],
    ids=["emptying", "filling", "ends in mid-stroke", "begins in mid-stroke", "unequal"],
)
def test_beats_are_found_in_short_and_uneven_clips(workspace, beats_of, phases, expected):
    assert ends(beats_of(workspace(ventricle(phases)))) == expected


def test_given_ends_replace_the_found_ones(workspace, beats_of, tmp_path):
    work = workspace(ventricle(BEAT))
    beats = beats_of(work, "--ed", 0, "--es", 10)
    assert ends(beats) == [(0, 10)]
    assert float(beats[0]["ejection_fraction"]) == pytest.approx(1 - 0.85**2 * 0.9, abs=0.001)
    assert ends(beats_of(work, "--ed", 40, "--es", 20)) == [(40, 20)]
    command = ["run", work, "-o", tmp_path / "out.csv"]
    assert "go together" in refusal(*command, "--ed", 3, status=2)
    assert "different frames" in refusal(*command, "--ed", 3, "--es", 3, status=2)
    assert "--es 41 is not among the tracked frames, 0 to 40" in refusal(
        *command, "--ed", 0, "--es", 41, status=1
    )


def test_a_given_beat_takes_no_peak_from_the_next(workspace, beats_of):
    (beat,) = beats_of(workspace(ventricle(np.r_[0.8 * BEAT, BEAT[1:]], narrowing=0.2)), "--ed=0", "--es=20")
    assert_allclose(numbers(beat, "gls", "time_to_peak"), [-0.16, 0.4], atol=1e-4)


def test_figures_that_cannot_be_right_get_a_warning(workspace, tmp_path):
    def warning(*flags):
        return run("run", work, "-o", tmp_path / "out.csv", "--beats", tmp_path / "beats.csv", *flags).stderr

    work = workspace(ventricle(BEAT), mm_per_px=MM)
    assert warning("--second-view", workspace(ventricle(BEAT), "near", mm_per_px=1.1 * MM)) == ""
    assert "differ by 50%" in warning("--second-view", workspace(ventricle(BEAT), "far", mm_per_px=2 * MM))
    assert "swapped" in warning("--ed=20", "--es=0")


@not_on_windows("< and > in a file's name")
def test_the_report_holds_the_figures_the_frames_and_the_notice(workspace, beats_of, tmp_path):
    name = "<b>&é\x01"
    work = workspace(ventricle(BEAT), clip_name=name, mm_per_px=MM)
    (beat,) = beats_of(work, "--report", tmp_path / "page.svg", "--view=a2c")
    page = ET.parse(tmp_path / "page.svg")
    words = [text.text for text in page.iter(f"{SVG}text")]
    assert words[words.index("EF, one plane") + 1] == f"{100 * float(beat['ejection_fraction']):.1f} %"
    assert words[words.index("GLS") + 1] == f"{100 * float(beat['gls']):.1f} %"
    assert {"<b>&é\ufffd.avi", "mid anterior", "End-systole, frame 20"} <= set(words)
    assert "not a medical device" in words[-1]
    links = [image.get("{http://www.w3.org/1999/xlink}href") for image in page.iter(f"{SVG}image")]
    pictures = [
        cv2.imdecode(np.frombuffer(base64.b64decode(link.split(",")[1]), np.uint8), 0) for link in links
    ]
    assert [np.unique(picture).tolist() for picture in pictures] == [[90], [90]]


def test_a_report_without_a_beat_or_of_another_format_is_refused(workspace, tmp_path):
    command = ["run", workspace(ventricle(0 * BEAT)), "-o", tmp_path / "out.csv", "--report"]
    assert "needs a beat" in refusal(*command, tmp_path / "page.svg", status=1)
    assert "use .svg" in refusal(*command, tmp_path / "page.pdf", status=2)
    assert not (tmp_path / "out.csv").exists()


def test_only_the_robust_tracker_calls_a_beat_good(tmp_path):
    def verdicts(*flags):
        files = [SAMPLES / "heart.avi", "--points", SAMPLES / "heart.points.csv", "--frames=30"]
        run("track", *files, "-o", tmp_path / "out.csv", "--beats", tmp_path / "beats.csv", *flags)
        return [
            (beat["quality"], beat["ejection_fraction"], beat["gls"])
            for beat in rows_of(tmp_path / "beats.csv")
        ]

    assert verdicts() == [("good", "", "")]
    assert verdicts("--method=classic")[0][0] != "good"


@pytest.mark.parametrize(("view", "expert"), [("2CH", 0.663), ("4CH", 0.620)])
def test_a_real_clip_from_diastole_to_systole_gives_its_beat(tmp_path, view, expert):
    files = [shared(f"echo/camus0001_{view}.avi"), "--points", shared(f"echo/camus0001_{view}.points.csv")]
    run("track", *files, "-o", tmp_path / "out.csv", "--beats", tmp_path / "beats.csv")
    (beat,) = rows_of(tmp_path / "beats.csv")
    assert int(beat["end_diastole"]) <= 2 and int(beat["end_systole"]) >= 16
    assert float(beat["ejection_fraction"]) == pytest.approx(expert, abs=0.06)


@pytest.mark.parametrize(
    ("keys", "method", "warns"),
    [({}, "robust", True), ({}, "classic", False), ({"tracker_version": 2}, "robust", False)],
)
def test_a_workspace_of_an_older_tracker_says_that_its_tracks_may_differ(tmp_path, keys, method, warns):
    work = {
        "format_version": 1,
        "sample": "heart.avi",
        "chain": [{"op": "track", "parameters": {"method": method}}],
        "contours": [{"name": "a", "points": [[421, 394]]}],
        "range": [0, 2],
    }
    (tmp_path / "w.kscope").write_text(json.dumps(work | keys))
    assert ("may differ" in run("run", tmp_path / "w.kscope", "-o", tmp_path / "out.csv").stderr) == warns
