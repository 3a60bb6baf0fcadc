import functools
import re
from dataclasses import dataclass

import cv2
import numpy as np
import pytest
from program import DATA, SAMPLES, noise, refusal, require, rows_of, run, shared
from rodinia_avi import write_avi
from speckle import Heart, speckle_clip

HEART = SAMPLES / "heart.avi"
POINTS = SAMPLES / "heart.points.csv"


@dataclass
class Tracks:
    """Arrays of frames by points."""

    places: np.ndarray
    scores: np.ndarray
    states: np.ndarray
    reasons: np.ndarray


def read_tracks(path):
    rows = rows_of(path)

    def column(name):
        return np.array([row.get(name, "0") for row in rows]).reshape(int(rows[-1]["frame"]) + 1, -1)

    places = column("x").astype(float) + 1j * column("y").astype(float)
    return Tracks(places, column("score").astype(float), column("state"), column("reason"))


# cpu-serial is slow, and one test below shows that it gives the same file.
@pytest.fixture(params=["cpu-simd", "cuda-tuned"])
def variant(request):
    require(request.param)
    return request.param


@pytest.fixture
def track_file(variant, tmp_path):
    def call(clip, points, *flags):
        run("track", clip, "--points", points, "-o", tmp_path / "out.csv", "--variant", variant, *flags)
        return read_tracks(tmp_path / "out.csv")

    return call


@pytest.fixture
def track(track_file, tmp_path):
    def call(frames, contours, *flags, closed=True):
        rows = [f"{name},{p.real},{p.imag},{closed:d}\n" for name, places in contours.items() for p in places]
        (tmp_path / "in.csv").write_text("contour,x,y,closed\n" + "".join(rows))
        return track_file(write_avi(tmp_path / "clip.avi", frames), tmp_path / "in.csv", *flags)

    return call


@functools.cache
def beating(heart, beats=1, **options):
    """The clip, and the true places of the walls' points."""
    frames = beats * heart.period + 1
    start = np.concatenate(list(heart.walls().values()))
    truth = np.array([heart.move(start, frame) for frame in range(frames)])
    return speckle_clip(heart.move, frames, heart.size, echo=heart.echo, **options), truth


def sliding(shifts, size=160, **options):
    return speckle_clip(lambda places, frame: places + shifts[frame], len(shifts), size, **options)


def singles(places):
    return {f"point {i}": [place] for i, place in enumerate(places)}


@pytest.mark.parametrize(
    ("heart", "grain"),
    [
        (Heart(), (2.2, 1.3)),
        (Heart(size=220, inner=38, outer=62, period=14, twist=-0.15), (1.4, 1.0)),
        (Heart(size=420, inner=95, outer=150, period=20, sway=-8j), (3.5, 2.0)),
    ],
)
def test_follows_hearts_of_any_size_to_a_fraction_of_a_pixel(track, heart, grain):
    clip, truth = beating(heart, grain=grain, seed=11)
    tracks = track(clip, heart.walls())
    errors = abs(tracks.places - truth)[1:]
    assert errors.mean() < 0.6
    assert np.percentile(errors, 95) < 1.6
    assert (tracks.states != "ok").mean() < 0.05


def enlarged(clip, times):
    method = cv2.INTER_CUBIC if times > 1 else cv2.INTER_AREA
    return np.array([cv2.resize(frame, None, fx=times, fy=times, interpolation=method) for frame in clip])


@pytest.mark.parametrize("times", [0.5, 1.5, 2, 3])
def test_the_size_of_the_export_does_not_move_the_tracks(track, times):
    heart = Heart(size=420, inner=95, outer=150, period=20, sway=-8j)
    clip, truth = beating(heart, grain=(3.5, 2.0), seed=11)
    corner = 0.5 + 0.5j
    walls = {name: (places + corner) * times - corner for name, places in heart.walls().items()}
    other = (track(enlarged(clip[:11], times), walls).places + corner) / times - corner
    assert abs(other - track(clip[:11], heart.walls()).places).mean() < 0.3
    assert abs(other - truth[:11]).mean() < 0.6


def test_a_given_scale_lets_single_points_follow_a_large_export(track):
    shifts = 15.0 * np.arange(4)
    clip, start = enlarged(sliding(shifts), 3), singles([150 + 240j])
    assert abs(track(clip, start, "--scale=3").places[:, 0] - (150 + 240j) - 3 * shifts).max() < 0.9
    assert (track(clip, start).states[1:] != "ok").any()  # 45 px a frame is out of reach at scale 1


def with_artefact(clip, centre, kind):
    """The clip with something steady around that place."""
    rows, columns = np.indices(clip[0].shape)
    near = abs(columns + 1j * rows - centre) < 36
    clutter = sliding([0], size=len(near), seed=3)[0][near]
    clip = clip.copy()
    if kind == "burnt in":
        clip[:, near] = clutter
    elif kind == "clutter":
        clip[:, near] = 0.3 * clip[:, near] + 0.7 * clutter
    else:
        for frame in clip:
            for down in (-22, -4, 14, 32):
                corner = int(centre.real) - 36, int(centre.imag) + down
                cv2.putText(frame, "MI 1.2", corner, 0, 0.7, 0, 4)
                cv2.putText(frame, "MI 1.2", corner, 0, 0.7, 255, 2)
    return clip


@pytest.mark.parametrize("kind", ["burnt in", "clutter", "text"])
def test_points_that_a_steady_artefact_holds_are_flagged(track, kind):
    heart = Heart()
    clip, truth = beating(heart)
    tracks = track(with_artefact(clip, truth[0, 7], kind), heart.walls())
    wrong = abs(tracks.places - truth) > 6
    assert wrong.sum() > 20 and tracks.scores[wrong].mean() > 0.7  # the matches themselves look good
    assert (tracks.states[wrong] != "ok").mean() > 2 / 3
    assert "artefact" in tracks.reasons[wrong]
    assert (tracks.states[:, abs(truth[0] - truth[0, 7]) > 120] == "ok").all()


def test_repeated_frames_and_a_wall_that_really_rests_are_no_artefact(track):
    heart = Heart(still_at=np.pi / 2, twist=0, sway=0)
    clip, _ = beating(heart)
    assert (track(clip, heart.walls()).states != "ok").mean() < 0.02
    assert (track(np.repeat(clip[:8], 4, axis=0), heart.walls()).states == "ok").all()


def test_every_flag_has_a_reason_and_no_other_point_has(track):
    heart = Heart(silent_at=0)
    tracks = track(beating(heart)[0], heart.walls())
    assert (tracks.states != "ok").any()
    assert ((tracks.states != "ok") == (tracks.reasons != "")).all()
    assert ((tracks.states == "lost") == (tracks.reasons == "no-match")).all()


def test_a_real_wall_that_is_not_followed_is_plainly_flagged(tmp_path):
    files = [shared("echo/takotsubo.mp4"), "--points", shared("echo/takotsubo.points.csv")]
    result = run("track", *files, "-o", tmp_path / "out.csv", "--beats", tmp_path / "beats.csv")
    assert "much of the wall is flagged" in result.stderr
    assert {row["quality"] for row in rows_of(tmp_path / "beats.csv")} == {"poor"}
    assert (read_tracks(tmp_path / "out.csv").states[10] != "ok").mean() > 0.5


def test_does_not_drift_from_beat_to_beat(track):
    heart = Heart(size=240, inner=45, outer=75, period=12)
    clip, truth = beating(heart, beats=8, renewal=0.002, noise=0.2)
    errors = abs(track(clip, heart.walls()).places - truth)[:: heart.period]
    # The steps alone would be more than 6 px off by the end.
    assert errors.mean(axis=1).max() < 1


def test_follows_20_px_a_frame_in_every_direction_from_rest(track):
    shifts = np.array([0, 20, 0, -20, 0, 20j, 0, -20j, 0, 20 + 20j, 0, -20 + 20j, 0.3 - 0.4j])
    start = np.array([80 + 80j, 60.5 + 95.25j])
    tracks = track(sliding(shifts), singles(start))
    assert abs(tracks.places - start - shifts[:, None]).max() < 0.3
    assert (tracks.states == "ok").all()


def test_follows_points_from_the_edges_and_corners(track):
    def shrink(places, frame):
        return places + (59.5 + 59.5j - places) * 0.01 * frame

    start = np.array([0, 119, 119j, 119 + 119j, 60, 60j, 119 + 60j, 60 + 119j])
    tracks = track(speckle_clip(shrink, 8, 120), singles(start))
    errors = abs(tracks.places - [shrink(start, frame) for frame in range(8)])
    assert errors[:, :4].max() < 1.5  # a corner has a quarter of a patch
    assert errors[:, 4:].max() < 1


def test_a_point_whose_tissue_leaves_the_frame_stays_inside_and_is_flagged(track):
    tracks = track(sliding(-3.0 * np.arange(10)), singles([10 + 80j]))
    assert (tracks.places.real >= 0).all()
    assert (tracks.states[:4] == "ok").all()
    assert (tracks.states[5:] != "ok").all()


def test_an_open_contour_does_not_tie_its_ends_together(track):
    def shear(places, frame):
        return places + 1j * frame * (places.real - 100) / 60

    start = np.linspace(30, 170, 60) + 100j
    tracks = track(speckle_clip(shear, 8, 200), {"line": start}, closed=False)
    assert abs(tracks.places[-1] - shear(start, 7)).max() < 0.6


def test_a_stretch_that_fails_to_move_is_not_smoothed_away(track):
    heart = Heart(still_at=np.pi / 2, twist=0, sway=0)
    clip, truth = beating(heart)
    moved = abs(track(clip, heart.walls()).places - truth[0])[heart.period // 2]
    assert moved[5] < 1.5
    assert moved[15] > 14


def test_points_are_carried_through_a_sector_without_echo(track):
    heart = Heart(silent_at=0)
    clip, truth = beating(heart)
    tracks = track(clip, heart.walls())
    silent = [0, 20]
    assert abs(truth - truth[0])[:, 0].max() > 10
    assert abs(tracks.places - truth)[:, silent].max() < 2.5
    assert (tracks.states[1:, silent] != "ok").mean() > 0.9


@pytest.mark.parametrize("filling", ["black", "noise"])
def test_points_in_a_spoilt_region_are_flagged_and_then_recover(track, filling):
    heart = Heart()
    clip, truth = beating(heart)
    clip = clip.copy()
    spoilt = clip[5:10, :, 185:]
    spoilt[:] = 0 if filling == "black" else noise(*spoilt.shape)
    tracks = track(clip, heart.walls())

    inside, clear = (truth[5:10].real > 190).all(axis=0), (truth[5:10].real < 160).all(axis=0)
    assert inside.sum() > 10 and clear.sum() > 10
    assert (tracks.states[5:10, inside] != "ok").all()
    assert tracks.scores[5:10, inside].mean() < 0.3
    assert (tracks.states[:, clear] == "ok").all()
    assert (tracks.states[13:] == "ok").all()
    assert abs(tracks.places - truth)[13:, inside].mean() < 1


def test_a_single_point_is_found_again_after_blank_frames(track):
    shifts = (2 + 1j) * np.arange(12)
    clip = sliding(shifts)
    clip[4:8] = 0
    tracks = track(clip, singles([60 + 70j]))
    assert (tracks.states[4:8] == "lost").all()
    assert (tracks.states[9:] == "ok").all()
    assert abs(tracks.places[9:, 0] - (60 + 70j) - shifts[9:]).max() < 0.3


@pytest.mark.parametrize(
    ("name", "mean", "most"), [("normal", 0.6, 1.6), ("weak", 0.6, 1.6), ("scar", 0.5, 1.3)]
)
def test_meets_its_targets_on_the_simulated_clips(track_file, name, mean, most):
    tracks = track_file(shared(f"simulated/{name}.avi"), shared(f"simulated/{name}.points.csv"))
    errors = abs(tracks.places - read_tracks(shared(f"simulated/{name}.truth.csv")).places)[1:]
    assert errors.mean() <= mean
    assert np.percentile(errors, 95) <= most
    assert (tracks.states != "ok").mean() < 0.02


def test_a_real_heart_moves_and_is_back_after_two_beats(track_file):
    places = track_file(shared("echo/apical.mp4"), shared("echo/apical.points.csv")).places
    moved = abs(places - places[0]).mean(axis=1)
    assert moved.max() > 15
    assert moved[100] <= 1.5


@pytest.mark.parametrize("scale", ["auto", 0.5, 2.3])
def test_it_is_the_default_and_every_variant_writes_the_same_file(variant, tmp_path, scale):
    def tracks(*flags):
        run(
            "track",
            HEART,
            "--points",
            POINTS,
            "-o",
            tmp_path / "out.csv",
            "--frames=8",
            f"--scale={scale}",
            *flags,
        )
        return (tmp_path / "out.csv").read_text()

    text = tracks("--variant", variant)
    assert text == tracks("--method=robust", "--variant=cpu-serial")
    for line in text.splitlines()[1:]:
        assert re.fullmatch(
            r"\d+,\w+,\d+(,\d+(\.\d{0,2}[1-9])?){2},[01]\.\d{4},(ok,|(suspect|lost),[a-z-]+)", line
        )
        assert scale != "auto" or line.endswith(",ok,")


def test_what_only_the_classic_method_has_is_never_passed_over_in_silence(tmp_path):
    command = ["track", HEART, "-o", tmp_path / "out.csv", "--frames=2", "--points"]
    for name in "cpu-threads", "cuda-global":
        assert f"no variant '{name}' for --method robust" in refusal(
            *command, POINTS, "--variant", name, status=2
        )
    for flag in "--template=25", "--search=9", "--max-move=4", "--alpha=0.5":
        assert "only with --method classic" in refusal(*command, POINTS, flag, status=2)
    assert "constants on line 1 are not used" in run(*command, DATA / "heart.input.txt").stderr
    assert run(*command, DATA / "heart.input.txt", "--method=classic").stderr == ""
