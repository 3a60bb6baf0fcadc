import json

import numpy as np
import pytest
from file_drop import drop_files
from program import DATA, SAMPLES, info, rows_of, run
from window_driver import xdotool

HEART, POINTS = SAMPLES / "heart.avi", SAMPLES / "heart.points.csv"


def place_of(rows, frame, point):
    (row,) = (
        row
        for row in rows
        if (row["frame"], row["contour"], row["point"]) == (str(frame), "endo", str(point))
    )
    return np.array([float(row["x"]), float(row["y"])])


def test_place_a_contour_track_correct_a_point_undo_and_export(open_window, tmp_path):
    window = open_window(HEART, "--op=track", size="1600x1000")
    window.click("Draw")
    for turn in np.linspace(0, 2 * np.pi, 7):
        window.click_at(window.on_screen("output", 321 + 102 * np.cos(turn), 394 + 102 * np.sin(turn)))
    (contour,) = window.settle(tracked_frames=104, beats=3)["contours"]
    assert (contour["name"], contour["closed"]) == ("endo", True) and contour["points"] > 20
    window.export("Tracks", "first.csv")
    first = rows_of(tmp_path / "first.csv")

    window.key("--delay", 20, *["Right"] * 12)
    zoom = window.settle(frame=12)["zoom"]
    start = window.on_screen("output", *place_of(first, 12, 3))
    window.click("Soft drag")
    window.drag(start, (start[0] + 12, start[1]))
    window.settle(contours=[{**contour, "corrections": 1}], selected=[0, 3])
    window.export("Tracks", "corrected.csv")
    corrected = rows_of(tmp_path / "corrected.csv")
    assert [(row["frame"], row["point"]) for row in corrected if row["state"] == "manual"] == [("12", "3")]
    assert place_of(corrected, 12, 3) == pytest.approx(
        np.add(place_of(first, 12, 3), [12 / zoom, 0]), abs=0.01
    )
    assert np.linalg.norm(place_of(corrected, 20, 3) - place_of(first, 20, 3)) > 5

    window.key("ctrl+z")
    window.settle(contours=[contour])
    window.export("Tracks", "undone.csv")
    assert rows_of(tmp_path / "undone.csv") == first

    window.key("ctrl+shift+z")
    window.settle(contours=[{**contour, "corrections": 1}])
    window.export("Start points", "points.csv")
    window.export("Measurements", "curves.csv")
    run("track", HEART, "--points", "points.csv", "-o", "again.csv", "--measurements", "m.csv", cwd=tmp_path)
    assert rows_of(tmp_path / "again.csv") == corrected
    assert rows_of(tmp_path / "m.csv") == rows_of(tmp_path / "curves.csv")


def test_open_contours_and_single_points_start_in_any_frame_and_can_be_edited(open_window):
    window = open_window(HEART, "--op=track", "--method=classic", "--frame=30")
    window.key("d")
    for x, y in [(230, 350), (280, 300), (360, 300)]:
        window.click_at(window.on_screen("input", x, y))
    window.click_at(window.on_screen("input", 600, 700))
    window.key("ctrl+z", "Return", "a")
    window.click_at(window.on_screen("input", 321, 500))
    window.wait_for(lambda state: len(state["contours"]) == 2)
    window.key("Escape")
    arc, single = window.wait_for(
        lambda state: len(state["contours"]) == 2, settled=True, tracked_frames=104
    )["contours"]
    assert (arc["closed"], arc["frame"], single["name"], single["points"]) == (False, 30, "point 1", 1)

    assert arc["points"] < 10
    window.click_at(window.on_screen("output", 230, 350))
    window.settle(selected=[0, 0], match=True)
    start = window.place("selected point")
    window.drag(start, (start[0] + 20, start[1]), release=False)
    window.key("Delete", "Escape")
    window.send("mouseup", 1)
    window.settle(contours=[arc, single])
    window.key("Delete")
    window.settle(contours=[{**arc, "points": arc["points"] - 1}, single])
    window.click("delete endo")
    window.settle(contours=[single])


def test_the_heat_map_and_the_key_lead_to_suspect_places(open_window, tmp_path):
    window = open_window(HEART, "--points", POINTS)
    window.click("heat map", 0.5, 0.99)
    state = window.wait_for(lambda state: state["frame"] in (51, 52), settled=True)
    assert state["selected"][0] == 1

    rows = ["frame,contour,point,x,y,state"]
    rows += [
        f"{frame},a,{i},{300 + 50 * i},300,{'lost' if (frame, i) == (70, 1) else 'ok'}"
        for frame in range(104)
        for i in (0, 1)
    ]
    (tmp_path / "theirs.csv").write_text("\n".join(rows))
    window.choose("File", "menu Open a result to compare…")
    window.enter_file_name("theirs.csv")
    window.press("Swap")
    window.key("n")
    window.settle(frame=70, selected=[0, 1], match=True)


def test_rodinias_result_and_the_other_method_are_compared(open_window, tmp_path):
    window = open_window(HEART, "--points", DATA / "heart.rodinia.txt", "--method=classic")
    window.settle(distances=104)
    window.export("Distances", "rodinia.csv")
    window.click("Other method")
    window.settle(distances=104)
    window.export("Distances", "robust.csv")
    means = [
        np.mean([float(row["mean_px"]) for row in rows_of(tmp_path / name)])
        for name in ("rodinia.csv", "robust.csv")
    ]
    assert means[0] < 0.05 and 1 < means[1] < 5


def test_calibration_and_moved_beats_reach_the_exports(open_window, tmp_path):
    window = open_window(HEART, "--points", POINTS, size="1600x1000")
    window.click("Wall motion")
    systoles = window.settle(beats=3)["end_systoles"]
    window.drag(window.place("ES 0"), window.place("area plot", 20.2 / 103))
    window.settle(end_systoles=[20, *systoles[1:]], frame=20)

    window.click("section Measure")
    window.press("Calibrate…")
    left, top = window.place("input", 0.2, 0.2)
    window.click_at((left, top))
    window.click_at((left + 100, top))
    window.place("length")
    xdotool("type", "40,5")
    window.key("Return")
    state = window.wait_for(lambda state: state["mm_per_px"] > 0, settled=True)
    assert state["mm_per_px"] == pytest.approx(40.5 * state["zoom"] / 100, rel=1e-4)

    window.export("Beats", "beats.csv")
    window.export("Measurements", "curves.csv")
    window.export("Clip with contours", "overlay.mp4")
    assert rows_of(tmp_path / "beats.csv")[0]["end_systole"] == "20"
    assert rows_of(tmp_path / "curves.csv")[0]["unit"] == "mm"
    assert info(tmp_path / "overlay.mp4")["frames"] == 104


def test_a_drag_takes_the_neighbours_along_and_a_wall_can_be_redrawn(open_window, tmp_path):
    window = open_window(HEART, "--points", POINTS, size="1600x1000")
    endo, epi = window.settle(tracked_frames=104)["contours"]
    window.export("Tracks", "first.csv")
    first = rows_of(tmp_path / "first.csv")
    window.key("--delay", 20, *["Right"] * 12)
    window.settle(frame=12)
    start = window.on_screen("output", *place_of(first, 12, 0))
    window.drag(start, (start[0] - 20, start[1]))
    window.settle(contours=[{**endo, "corrections": 5}, epi])
    window.export("Tracks", "dragged.csv")
    dragged = rows_of(tmp_path / "dragged.csv")
    pulls = [(place_of(first, 12, i) - place_of(dragged, 12, i))[0] for i in (18, 19, 0, 1, 2, 3)]
    assert 0 < pulls[0] < pulls[1] < pulls[2] > pulls[3] > pulls[4] > pulls[5] == 0

    window.click("Redraw")
    for turn in np.linspace(1, 1 - 2 * np.pi, 7):
        window.click_at(window.on_screen("output", 321 + 60 * np.cos(turn), 394 + 60 * np.sin(turn)))
    window.settle(contours=[{**endo, "corrections": 20}, epi])
    window.export("Tracks", "redrawn.csv")
    redrawn = rows_of(tmp_path / "redrawn.csv")
    arms = np.array([place_of(redrawn, 12, i) for i in range(20)]) - [321, 394]
    assert np.linalg.norm(arms, axis=1) == pytest.approx(60, abs=2)
    assert arms[0][0] > 50 and arms[5][1] > 50
    window.key("ctrl+z")
    window.settle(contours=[{**endo, "corrections": 5}, epi])


def test_three_clicks_give_an_apical_wall_whose_report_can_be_biplane(open_window, tmp_path):
    window = open_window(HEART, "--op=track", size="1600x1200")
    window.click("Apical")
    for x, y in [(260, 480), (321, 286), (380, 480)]:
        window.click_at(window.on_screen("output", x, y))
    window.wait_for(lambda state: state["beats"] > 0, settled=True, tracked_frames=104)
    window.click("Add the outer wall")
    endo, epi = window.wait_for(lambda state: len(state["contours"]) == 2, settled=True)["contours"]
    assert (endo["name"], endo["closed"], epi["name"], epi["points"]) == (
        "endo",
        False,
        "epi",
        endo["points"],
    )
    window.key("ctrl+s")
    window.enter_file_name("first.kscope")
    window.settle(unsaved=False)

    window.click("section Measure")
    window.choose("Heart view", "Heart view Two chambers")
    window.press("Add a second view…")
    window.enter_file_name("first.kscope")
    window.settle(second_view="first.kscope")
    window.export("Report", "window.svg")
    page = (tmp_path / "window.svg").read_text()
    assert "EF, biplane" in page and "basal inferior" in page
    window.key("ctrl+s")
    window.settle(unsaved=False)
    assert json.loads((tmp_path / "first.kscope").read_text())["tracker_version"] == 2
    run("run", "first.kscope", "-o", "tracks.csv", "--report", "run.svg", cwd=tmp_path)
    assert (tmp_path / "run.svg").read_text() == page


def test_the_m_mode_strip_follows_its_line(open_window):
    window = open_window(HEART, "--points", POINTS, size="1600x1000")
    window.click("M-mode")
    window.settle(m_mode_crossings=4 * 104)
    window.click("Place the line")
    for x, y in [(321, 394), (335, 640)]:
        window.click_at(window.on_screen("output", x, y))
    window.settle(m_mode_crossings=2 * 104)
    window.click("m-mode plot", 0.5, 0.5)
    window.wait_for(lambda state: state["frame"] in (51, 52), settled=True)


def test_a_clips_review_goes_with_the_clip(open_window):
    window = open_window(HEART, "--op=track", "--points", POINTS, "--method=classic")
    window.press("M-mode")
    window.wait_for(lambda state: state["m_mode_crossings"] > 0 and state["beats"] > 0, settled=True)
    drop_files(window.id, SAMPLES / "coins.png")
    state = window.settle(file="coins.png", op="track")
    assert (state["m_mode_crossings"], state["beats"]) == (0, 0)
