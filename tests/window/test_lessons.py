"""Making a lesson in the window, and giving one on a projector."""

import json
import shutil

import numpy as np
import pytest
from program import ASSETS, SAMPLES, photo, write_picture
from window_driver import xdotool


def write_lesson(path, *steps):
    usual = {"title": "Step", "text": "", "sample": "text.png", "chain": [{"op": "blur"}]}
    lesson = {"format_version": 2, "title": "Lesson", "steps": [{**usual, **step} for step in steps]}
    path.write_text(json.dumps(lesson))
    return path


def steps_of(window, file):
    window.settle()
    return json.loads(file.read_text())["steps"]


def test_a_lesson_is_made_edited_and_handed_out(open_window, tmp_path):
    (tmp_path / "private").mkdir()
    own = write_picture(tmp_path / "private/mine.png", photo("text"))
    window = open_window(own, "--op=blur", "--size=9")
    window.choose("Lessons", "menu Add this view as a step")
    window.enter_file_name(str(tmp_path / "Week 1"))
    window.settle(lesson_steps=1)
    file = tmp_path / "Week 1/Week 1.kslesson"
    window.type_into("step text", "Drag **Size**.")
    window.click("Point at…")
    window.wait_for(lambda state: "picking" in state["landmarks"], settled=True)
    window.click("size value")
    window.wait_for(lambda state: "Unpoint" in state["landmarks"], settled=True)
    window.click("Question…")
    window.type_into("question text", "How wide?")
    window.type_into("right answer", "9")
    window.press("Keep")
    window.wait_for(lambda state: "answer" in state["landmarks"], settled=True)

    for key, operation, count in ("3", "lbp", 2), ("4", "hog", 3):
        window.key(key)
        window.settle(shown_op=operation)
        window.click("Add this view")
        window.settle(lesson_steps=count, lesson_step=count - 1)
        window.key("End", "exclam", "Return")
        window.settle(step_title=f"{operation.upper()}!")
    window.click("Earlier")
    window.settle(lesson_step=1)
    assert [step["title"] for step in steps_of(window, file)] == ["Blur", "HOG!", "LBP!"]
    window.click("Delete")
    window.settle(lesson_steps=2, shown_op="lbp")
    window.press("Restore")
    window.settle(lesson_steps=3, shown_op="hog")
    first = steps_of(window, file)[0]
    assert (first["text"], first["points_at"], first["input"]) == ("Drag **Size**.", "size", "files/mine.png")
    window.quit()

    shutil.rmtree(tmp_path / "private")
    moved = shutil.move(tmp_path / "Week 1", tmp_path / "elsewhere")
    assert sorted(each.name for each in moved.rglob("*")) == ["Week 1.kslesson", "files", "mine.png"]
    window = open_window(moved / "Week 1.kslesson")
    window.settle(lesson_step=0, lesson_steps=3, file="mine.png", flags="--size 9")
    window.type_into("answer", "9")
    xdotool("type", "1")
    window.key("Return")
    window.wait_for(lambda state: "wrong" in state["landmarks"], settled=True)
    window.click("answer")
    window.key("End", "BackSpace", "Return")
    window.wait_for(lambda state: "right" in state["landmarks"])


def test_a_lesson_that_is_edited_outside_is_reloaded_and_never_overwritten(open_window, tmp_path):
    file = write_lesson(tmp_path / "mine.kslesson", {"title": "One"})
    window = open_window(file)
    window.settle(step_title="One")
    write_lesson(file, {"title": "Two", "chain": [{"op": "lbp"}]}, {})
    window.settle(step_title="Two", lesson_steps=2, shown_op="lbp")

    file.write_text(half_done := file.read_text()[:-9])
    window.wait_for(lambda state: "stays as it was" in state["notice"], step_title="Two")
    window.choose("Lessons", "menu Edit the lesson")
    window.press("Later")
    window.wait_for(lambda state: "changed by another program" in state["notice"])
    assert file.read_text() == half_done
    window.key("ctrl+q")
    window.press("Cancel")
    window.settle(question="")
    window.choose("Lessons", "menu Save the lesson as…")
    window.enter_file_name("rescued")
    window.wait_for(lambda _: (tmp_path / "rescued/rescued.kslesson").exists())
    assert [step["title"] for step in steps_of(window, tmp_path / "rescued/rescued.kslesson")] == [
        "Step",
        "Two",
    ]


def test_a_control_that_a_step_points_at_is_in_view_on_a_projector(open_window, tmp_path):
    controls = ["sigma", "Colours", "Repeat", "Inspector"]  # a parameter, and one in each hidden part
    lesson = write_lesson(tmp_path / "mine.kslesson", *({"points_at": name} for name in [*controls, "none"]))
    window = open_window(lesson)
    window.key("F11")
    for number, name in enumerate(controls):
        window.wait_for(lambda state, name=name: name in state["landmarks"], settled=True, lesson_step=number)
        left, top, right, bottom = map(int, window.state["landmarks"][name])
        around = window.picture()[max(top - 12, 0) : bottom + 12, left - 12 : right + 12]
        assert (around == (240, 228, 66)).all(axis=2).sum() > right - left, f"no ring around {name}"
        window.key("Next")
    assert not {"controls", "File", "Repeat"} & set(window.settle(lesson_step=4)["landmarks"])


@pytest.mark.parametrize(
    "name", ["blur", "equalize", "lbp", "hog", "detect", "classify", "texture", "track", "gpu", "tiling"]
)
def test_a_projector_gives_the_pictures_their_room(open_window, name):
    file = ASSETS / f"lessons/{name}.kslesson"
    window = open_window(file)
    window.key("F11")
    for number, step in enumerate(json.loads(file.read_text())["steps"]):
        window.wait_for(lesson_step=number, playing=step.get("play", False))
        if step.get("play"):
            window.key("space")
        shown = window.settle()["landmarks"]
        assert "points_at" not in step or step["points_at"] in shown
        panels = bool({"controls", "side", "fold", "heat map"} & set(shown)) + len(
            {"editor", "lanes"} & set(shown)
        )
        assert window.share_of("pictures") >= (0.7, 0.45, 0.2)[panels], step["title"]
        window.key("Next")


def test_a_projected_kernel_lesson_folds_the_findings_until_they_are_asked_for(open_window):
    window = open_window(ASSETS / "lessons/coalescing.kslesson")
    finding = "finding Uncoalesced access"
    window.place(finding)
    window.key("F11")
    folded = window.wait_for(lambda state: finding not in state["landmarks"], settled=True)["landmarks"]
    assert folded["lesson"][2] <= folded["pictures"][0]
    assert folded["input"][3] <= folded["output"][1]
    window.press("Findings")
    assert window.place(finding)[1] > window.state["landmarks"]["editor"][3]


def test_a_lessons_text_grows_with_the_projector(open_window, tmp_path):
    """24 px at 720p is 36 px on the tests' screen. Inter's brackets are 0.94 of its size high."""
    window = open_window(write_lesson(tmp_path / "mine.kslesson", {"title": "", "text": "(g)"}))
    window.key("F11")
    window.wait_for(lambda state: state["landmarks"]["lesson"][2] == 1920, settled=True)
    below_title = window.picture("lesson")[int(window.state["landmarks"]["Close"][3]) :, :100, 0]
    assert np.count_nonzero((below_title > 100).any(axis=1)) >= 33


def test_the_source_leaves_the_tile_in_view(open_window):
    window = open_window(SAMPLES / "text.png", "--op=blur")
    window.key("k")
    window.press("Source")
    shown = window.wait_for(lambda state: "source" in state["landmarks"], settled=True)["landmarks"]
    assert shown["source"][1] >= shown["pictures"][3] > shown["pictures"][1] + 200


def test_typing_survives_esc_and_gives_way_to_an_outside_edit(open_window, tmp_path):
    file = write_lesson(tmp_path / "mine.kslesson", {})
    window = open_window(file)
    window.choose("Lessons", "menu Edit the lesson")
    window.type_into("step text", "mine")
    window.key("Escape")
    window.wait_for(lambda _: json.loads(file.read_text())["steps"][0]["text"] == "mine", settled=True)
    window.type_into("step text", "!")
    window.wait_for(lambda _: "!" in file.read_text(), settled=True)
    write_lesson(file, {"title": "Theirs", "text": "theirs"})
    window.settle(step_title="Theirs")
    window.click("Done")
    assert steps_of(window, file)[0]["text"] == "theirs"


def test_a_step_keeps_its_picture_when_the_original_changes(open_window, tmp_path):
    window = open_window(write_picture(tmp_path / "result.png", photo("text")), "--op=blur")
    window.choose("Lessons", "menu Add this view as a step")
    window.enter_file_name("made")
    window.settle(lesson_steps=1)
    write_picture(tmp_path / "result.png", photo("cell"))
    window.click("Add this view")
    window.settle(lesson_steps=2)
    window.click("←")
    window.settle(lesson_step=0, size=list(photo("text").shape[::-1]))


def test_two_versions_of_a_kernel_stay_apart(open_window, tmp_path):
    window = open_window(ASSETS / "kernels/new_kernel.cu")
    original = window.state["kernel"]["text"]
    window.choose("Lessons", "menu Add this view as a step")
    window.enter_file_name("made")
    window.settle(lesson_steps=1)

    def type_comment(words):
        window.click("editor")
        window.key("ctrl+End")
        xdotool("type", "--delay", 2, words)
        window.wait_for(lambda state: state["kernel"]["text"].endswith(words), settled=True)

    type_comment("// solved")
    window.click("Add this view")
    window.settle(lesson_steps=2, unsaved=False)
    window.click("←")
    assert window.settle(lesson_step=0)["kernel"]["text"] == original
    window.click("Done")
    window.settle()
    type_comment("// mine")
    window.click("Next")
    assert window.settle(lesson_step=1)["kernel"]["text"].endswith("// solved")
    window.click("Back")
    assert window.settle(lesson_step=0)["kernel"]["text"].endswith("// mine")
