"""Wall measurements, corrections and start frames, against NumPy, OpenCV and the simulations' truth."""

import cv2
import numpy as np
import pytest
from numpy.testing import assert_allclose
from program import SAMPLES, ffmpeg, info, refusal, rows_of, run, shared

HEART, POINTS = SAMPLES / "heart.avi", SAMPLES / "heart.points.csv"


def column(rows, name):
    return np.array([float(row[name] or "nan") for row in rows])


def places(rows, contour):
    """Frames by points, as complex numbers."""
    own = [row for row in rows if row["contour"] == contour]
    return (column(own, "x") + 1j * column(own, "y")).reshape(len({row["frame"] for row in own}), -1)


def areas(walls):
    return np.array([cv2.contourArea(np.float32([wall.real, wall.imag]).T) for wall in walls])


def lengths(walls, closed=True):
    return np.array([cv2.arcLength(np.float32([wall.real, wall.imag]).T, closed) for wall in walls])


@pytest.fixture
def measure(tmp_path):
    def call(*flags, clip=HEART, points=POINTS):
        files = [tmp_path / f"{name}.csv" for name in ("tracks", "measurements", "beats")]
        run(
            "track",
            clip,
            "--points",
            points,
            "-o",
            files[0],
            "--measurements",
            files[1],
            "--beats",
            files[2],
            *flags,
        )
        return [rows_of(file) for file in files]

    return call


def test_areas_and_strains_are_those_of_the_tracked_polygons(measure):
    tracks, frames, beats = measure()
    endo, epi = places(tracks, "endo"), places(tracks, "epi")
    assert ",".join(frames[0]) == (
        "frame,time_s,endo_area,epi_area,strain,strain_1,strain_2,strain_3,strain_4,strain_5,strain_6,"
        "radial_strain,thickness,unit,drift_corrected,strain_rate,volume"
    )
    assert_allclose(column(frames, "endo_area"), areas(endo), rtol=1e-4)
    assert_allclose(column(frames, "epi_area"), areas(epi), rtol=1e-4)
    assert_allclose(column(frames, "time_s"), np.arange(104) / info(HEART)["frames_per_second"], atol=1e-5)

    diastoles, systoles = (column(beats, name).astype(int) for name in ("end_diastole", "end_systole"))
    assert_allclose([diastoles, systoles], [[0, 34, 68], [13, 47, 81]], atol=1)
    reference = diastoles[np.searchsorted(diastoles, np.arange(104), "right") - 1]
    assert_allclose(column(frames, "strain"), lengths(endo) / lengths(endo)[reference] - 1, atol=2e-4)
    assert_allclose(
        column(beats, "fractional_area_change"), 1 - areas(endo)[systoles] / areas(endo)[diastoles], atol=2e-4
    )
    # Between two nearly concentric rings, the thickness is the difference of their radii.
    assert_allclose(
        column(frames, "thickness"), np.sqrt(areas(epi) / np.pi) - np.sqrt(areas(endo) / np.pi), rtol=0.03
    )
    assert (column(beats, "peak_radial_strain") > 0.2).all()
    assert {(row["unit"], row["drift_corrected"]) for row in frames} == {("px", "0")}


def test_a_peak_is_the_beats_value_furthest_from_0(measure):
    _, frames, beats = measure()
    first, end = column(beats, "end_diastole")[:2].astype(int)
    for name in ["strain", "radial_strain", *(f"strain_{i}" for i in range(1, 7))]:
        assert float(beats[0][f"peak_{name}"]) == max(column(frames, name)[first:end], key=abs)


@pytest.mark.parametrize("name", ["normal", "weak", "scar"])
def test_the_area_change_of_each_beat_is_the_simulations_own(measure, name):
    _, _, beats = measure(clip=shared(f"simulated/{name}.avi"), points=shared(f"simulated/{name}.points.csv"))
    truth = areas(places(rows_of(shared(f"simulated/{name}.truth.csv")), "endo"))
    assert len(beats) >= 2
    assert_allclose(column(beats, "fractional_area_change"), 1 - truth.min() / truth.max(), atol=0.025)


def test_a_scar_shows_in_its_segments_and_they_turn_with_the_landmark(measure):
    files = {"clip": shared("simulated/scar.avi"), "points": shared("simulated/scar.points.csv")}
    peaks = [
        np.array(
            [
                float(measure("--landmark", turn, "--frames", 30, **files)[2][0][f"peak_strain_{i}"])
                for i in range(1, 7)
            ]
        )
        for turn in (0, 60)
    ]
    assert np.abs(peaks[0]).min() < 0.6 * np.abs(peaks[0]).max()
    assert_allclose(peaks[1], np.roll(peaks[0], -1), atol=1e-4)


def test_calibration_scales_lengths_and_leaves_strains(measure):
    plain = measure("--frames", 20)[1]
    scaled = measure("--frames", 20, "--mm-per-px", 0.25, "--fps", 50)[1]
    assert_allclose(column(scaled, "endo_area"), column(plain, "endo_area") / 16, rtol=1e-6)
    assert_allclose(column(scaled, "thickness"), column(plain, "thickness") / 4, rtol=1e-4)
    assert_allclose(column(scaled, "strain_3"), column(plain, "strain_3"), atol=2e-5)
    assert (scaled[10]["unit"], float(scaled[10]["time_s"])) == ("mm", 0.2)


def test_pixels_that_are_not_square_count_in_the_area(measure, tmp_path):
    ffmpeg(
        "-i",
        HEART,
        "-frames:v",
        3,
        "-vf",
        "setsar=1/2",
        "-c:v",
        "ffv1",
        "-pix_fmt",
        "gray",
        tmp_path / "tall.mkv",
    )
    tracks, frames, _ = measure(clip=tmp_path / "tall.mkv")
    assert_allclose(column(frames, "endo_area"), 2 * areas(places(tracks, "endo")), rtol=1e-4)


def test_drift_correction_closes_each_beat_and_leaves_the_tracks(measure):
    tracks, plain, _ = measure("--method", "classic")
    same, corrected, beats = measure("--method", "classic", "--drift-correction")
    starts = column(beats, "end_diastole").astype(int)
    assert same == tracks
    assert np.ptp(column(plain, "endo_area")[starts]) > 50
    assert np.ptp(column(corrected, "endo_area")[starts]) < 0.01
    assert corrected[0]["drift_corrected"] == "1"


def test_an_open_contour_is_measured_along_its_length(measure, tmp_path):
    lines = POINTS.read_text().splitlines()
    arc = [",".join(line.split(",")[:3]) + ",0" for line in lines[1:12]]
    (tmp_path / "arc.csv").write_text("\n".join(["contour,x,y,closed", *arc]))
    tracks, frames, _ = measure("--frames", 20, points=tmp_path / "arc.csv")
    wall = lengths(places(tracks, "endo"), closed=False)
    assert_allclose(column(frames, "strain"), wall / wall[0] - 1, atol=2e-4)
    assert_allclose(
        np.mean([column(frames, f"strain_{i}") for i in range(1, 7)], axis=0),
        column(frames, "strain"),
        atol=1e-4,
    )
    assert frames[3]["thickness"] == frames[3]["epi_area"] == ""


def test_points_from_a_later_frame_are_tracked_both_ways(measure, tmp_path):
    truth = places(rows_of(shared("simulated/normal.truth.csv")), "endo")
    (tmp_path / "in.csv").write_text(
        "contour,x,y,frame\n" + "".join(f"endo,{p.real},{p.imag},20\n" for p in truth[20])
    )
    tracks = measure("--frames", 40, clip=shared("simulated/normal.avi"), points=tmp_path / "in.csv")[0]
    errors = np.abs(places(tracks, "endo") - truth[:40])
    assert errors[20].max() < 0.01
    part = measure(
        "--from", 15, "--frames", 25, clip=shared("simulated/normal.avi"), points=tmp_path / "in.csv"
    )[0]
    assert part == tracks[15 * 20 : 25 * 20]
    assert max(errors[:20].mean(), errors[21:].mean()) < 0.8


def test_a_correction_is_kept_and_changes_only_its_point_as_far_as_its_neighbouring_key_frames(
    measure, tmp_path
):
    before = places(measure("--frames", 40)[0], "endo")
    start = "contour,x,y,frame,corrects\n" + "".join(
        ",".join(line.split(",")[:3]) + ",,\n" for line in POINTS.read_text().splitlines()[1:]
    )

    def corrected(*corrections):
        (tmp_path / "in.csv").write_text(
            start + "".join(f"endo,{p.real},{p.imag},{frame},4\n" for frame, p in corrections)
        )
        return measure("--frames", 40, points=tmp_path / "in.csv")[0]

    first = (10, before[10, 4] + 9j)
    tracks = corrected(first)
    once = places(tracks, "endo")
    assert [(row["frame"], row["point"]) for row in tracks if row["state"] == "manual"] == [("10", "4")]
    assert_allclose([once[0, 4], once[10, 4]], [before[0, 4], first[1]], atol=0.01)
    assert_allclose(np.delete(once, 4, axis=1), np.delete(before, 4, axis=1))
    assert (np.abs(once[9:30, 4] - before[9:30, 4]) > 3).all()

    twice = places(corrected(first, (25, before[25, 4])), "endo")
    assert_allclose(twice[:11], once[:11])
    assert np.abs(twice[25:, 4] - before[25:, 4]).max() < 1.5


def test_the_overlay_is_the_clip_with_the_points_on_it(measure, tmp_path):
    tracks = measure("--frames", 5, "--overlay", tmp_path / "over.avi")[0]
    drawn = np.frombuffer(
        ffmpeg("-i", tmp_path / "over.avi", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"), np.uint8
    ).reshape(5, 744, 656, 3)
    plain = np.frombuffer(
        ffmpeg("-i", HEART, "-frames:v", 5, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"), np.uint8
    ).reshape(drawn.shape)
    assert (drawn == plain).mean() > 0.97
    for place in places(tracks, "endo")[4]:
        assert tuple(drawn[4, round(place.imag), round(place.real)]) == (230, 159, 0)


def test_outputs_that_clash_are_refused_before_any_is_written(tmp_path):
    track = ["track", HEART, "--points", POINTS, "-o", tmp_path / "a.csv"]
    assert "two outputs" in refusal(*track, "--beats", tmp_path / "a.csv", status=2)
    assert ".mp4 or .avi" in refusal(*track, "--overlay", tmp_path / "a.png", status=2)
    assert "no/m.csv" in refusal(*track, "--measurements", tmp_path / "no/m.csv", status=1)
    assert not list(tmp_path.iterdir())
