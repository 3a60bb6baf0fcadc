import json
import shutil

from program import SAMPLES, STATE, run
from window_driver import PATIENCE

HEART, POINTS = SAMPLES / "heart.avi", SAMPLES / "heart.points.csv"


def add_a_point(window):
    count = len(window.state["contours"])
    window.key("a")
    window.click_at(window.on_screen("input", 300, 250))
    window.key("Escape")
    return window.wait_for(lambda state: len(state["contours"]) > count, settled=True, unsaved=True)[
        "contours"
    ]


def test_saved_work_reopens_after_a_move_and_runs_to_the_same_bytes(open_window, tmp_path):
    (tmp_path / "case").mkdir()
    shutil.copy(HEART, tmp_path / "case/clip.avi")
    window = open_window("case/clip.avi", "--points", POINTS, "--method=classic", "--frame=9")
    window.choose("Add a stage…", "add Blur")
    contours = add_a_point(window)
    window.key("ctrl+q")
    window.press("Cancel")
    window.settle(question="")
    window.export("Tracks", "window.csv")
    window.key("t", "ctrl+q")
    window.press("Save")
    window.enter_file_name("mine", quits=True)
    assert window.process.wait(PATIENCE) == 0

    moved = (tmp_path / "case").rename(tmp_path / "moved")
    run("run", moved / "mine.kscope", "-o", tmp_path / "run.csv")
    assert (tmp_path / "run.csv").read_bytes() == (moved / "window.csv").read_bytes()
    window = open_window(moved / "mine.kscope")
    state = window.settle(
        chain="Blur, Track method classic", contours=contours, frame=9, unsaved=False, question=""
    )
    assert "Timing" not in state["landmarks"]
    window.choose("File", "menu Open recent")
    window.place("menu clip.avi")
    window.click("File")


def test_a_missing_input_is_asked_for(open_window, tmp_path):
    (tmp_path / "a.kscope").write_text('{"format_version": 1, "input": "gone.png", "chain": [{"op": "lbp"}]}')
    window = open_window(tmp_path / "a.kscope")
    assert "gone.png" in window.state["question"]
    window.press("Find it…")
    (tmp_path / "elsewhere").mkdir()
    window.enter_file_name(shutil.copy(SAMPLES / "text.png", tmp_path / "elsewhere"))
    window.settle(file="text.png", shown_op="lbp", question="")


def test_unsaved_work_is_offered_after_a_kill_until_it_is_discarded(open_window, tmp_path):
    def kept():
        return list((tmp_path / STATE / "unsaved").glob("*.kscope"))

    window = open_window(HEART, "--op=track")
    contours = add_a_point(window)
    window.wait_for(lambda _: kept())
    window.kill()

    window = open_window()
    assert "heart.avi" in window.state["question"]
    (orphan,) = kept()
    window.press("Restore")
    window.settle(file="heart.avi", contours=contours, unsaved=True)
    window.wait_for(lambda _: kept() and orphan not in kept())
    window.quit()
    assert not kept()
    assert open_window().state["question"] == ""


def test_opening_another_file_asks_about_unsaved_points(open_window):
    window = open_window(HEART, "--op=track")
    contours = add_a_point(window)
    window.choose("Samples", "menu Brick")
    window.press("Cancel")
    window.settle(file="heart.avi", contours=contours, question="")
    window.choose("Samples", "menu Brick")
    window.press("Don't save")
    window.settle(file="brick.png", op="lbp")


def test_levels_and_a_crop_on_the_command_line_go_over_a_workspaces(open_window, tmp_path):
    work = {"format_version": 1, "sample": "text.png", "chain": [{"op": "blur"}], "levels": [0, 99]}
    (tmp_path / "a.kscope").write_text(json.dumps(work))
    window = open_window("a.kscope", "--crop=1,2,30x40", "--levels=5:200")
    assert "--levels=5:200 --crop 1,2,30x40" in window.settle(size=[30, 40])["command_line"]
