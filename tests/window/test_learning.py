"""Teaching a detector and textures with the mouse, and classifying a folder."""

import numpy as np
from program import DATA, SAMPLES, photo, read_picture, rows_of, run, write_picture
from scenes import THREE_COINS, boxes_in, hits_and_false, overlap, write_boxes

COINS = boxes_in(SAMPLES / "coins.boxes.csv")


def drag_box(window, box, corner=(0, 0)):
    x, y = box[0] - corner[0], box[1] - corner[1]
    window.drag(window.on_screen("input", x, y), window.on_screen("input", x + box[2] - 1, y + box[3] - 1))


def click_box(window, pane, box):
    window.click_at(window.on_screen(pane, box[0] + box[2] / 2, box[1] + box[3] / 2))


def test_boxes_find_the_rest_and_a_click_teaches_a_false_one(open_window, tmp_path):
    picture = photo("coins")
    impostor = COINS[9]
    x, y, width, height = impostor
    picture[y + 8 : y + height - 8, x + 8 : x + width - 8] = (
        np.indices((height - 16, width - 16))[0] // 3 % 2 * 255
    )
    window = open_window(write_picture(tmp_path / "in.png", picture), "--op", "detect")
    for box in THREE_COINS:
        drag_box(window, box)
    assert hits_and_false(window.settle(marks=[3, 0, 0], has_model=True)["found"], COINS) == (24, 0)

    click_box(window, "output", impostor)
    taught = window.settle(marks=[3, 1, 0])["found"]
    assert hits_and_false(taught, COINS) == (23, 0) and all(overlap(box, impostor) < 0.5 for box in taught)
    window.export("Model", "m.ksmodel")
    window.export("Found boxes", "found.csv")
    window.key("ctrl+s")
    window.enter_file_name("work.kscope")
    assert "Dismiss" not in window.settle(unsaved=False)["landmarks"], "a confirmation covers the picture"
    run("detect", tmp_path / "in.png", "--model", tmp_path / "m.ksmodel", "-o", tmp_path / "detected.csv")
    run("run", tmp_path / "work.kscope", "-o", tmp_path / "ran.csv")
    for name in "found", "detected", "ran":
        assert [list(box) for box in boxes_in(tmp_path / f"{name}.csv")] == taught

    window.key("ctrl+z")
    assert len(window.settle(marks=[3, 0, 0])["found"]) == 24
    click_box(window, "input", THREE_COINS[0])
    window.settle(marks=[2, 0, 0])


def test_boxes_on_a_crop_are_kept_in_the_whole_pictures_coordinates(open_window, tmp_path):
    window = open_window(SAMPLES / "coins.png", "--op", "detect", "--crop", "150,10,200x150")
    drag_box(window, THREE_COINS[0], corner=(150, 10))
    window.settle(has_model=True)
    window.export("Your boxes", "own.csv")
    assert overlap(*boxes_in(tmp_path / "own.csv"), THREE_COINS[0]) > 0.9


def test_a_model_is_measured_against_known_boxes(open_window, tmp_path):
    write_boxes(tmp_path / "known.csv", {SAMPLES / "coins.png": [*COINS, (0, 0, 9, 9)]})
    window = open_window(SAMPLES / "coins.png", "--model", DATA / "format-1.ksmodel")
    window.click("Precision")
    window.click("Known boxes…")
    window.enter_file_name(tmp_path / "known.csv")
    state = window.wait_for(lambda state: "precision" in state["landmarks"], settled=True)
    assert round(state["average_precision"], 6) == 24 / 25

    before = window.picture("output")
    window.click("Show the scores")
    scores = window.wait_for_change("output", before)
    window.click("scale", 0.9)
    window.wait_for_change("output", scores)
    window.key("i")
    window.place("votes")


def test_strokes_colour_the_picture_as_its_export_does(open_window, tmp_path):
    window = open_window(SAMPLES / "brick-and-grass.png", "--op", "texture")
    window.drag(window.on_screen("input", 60, 60), window.on_screen("input", 150, 300))
    assert "only one class" in window.settle(marks=[0, 0, 1])["training_problem"]
    window.click("2")
    window.drag(window.on_screen("input", 350, 60), window.on_screen("input", 450, 300), release=False)
    window.settle(has_model=True)  # while the button is still down
    window.send("mouseup", 1)
    window.rest_mouse()
    window.export("Values", "classes.npy")
    window.export("Picture", "classes.png")
    window.export("Your strokes", "strokes.png")
    classes = np.load(tmp_path / "classes.npy")
    assert (classes == np.where(np.arange(classes.shape[1]) < classes.shape[1] / 2, 1, 2)).mean() > 0.93
    run(
        "texture",
        SAMPLES / "brick-and-grass.png",
        "--scribbles",
        tmp_path / "strokes.png",
        "-o",
        tmp_path / "a.npy",
    )
    assert (np.load(tmp_path / "a.npy") == classes).all()

    window.key("0")
    window.settle(zoom=1)
    shown, painted = window.picture("output").astype(int), read_picture(tmp_path / "classes.png")
    top, left = (np.array(painted.shape[:2]) - shown.shape[:2]) // 2
    parts = [
        painted[top + dy :, left + dx :][: shown.shape[0], : shown.shape[1]] for dy in (0, 1) for dx in (0, 1)
    ]
    assert min(abs(shown - part).max() for part in parts if part.shape == shown.shape) <= 1
    window.key("ctrl+z")
    window.settle(marks=[0, 0, 1], has_model=False)
    window.quit()

    window = open_window(SAMPLES / "brick-and-grass.png", "--scribbles", tmp_path / "strokes.png")
    window.export("Values", "again.npy")
    assert (np.load(tmp_path / "again.npy") == classes).all()
    before = window.picture("output")
    window.click("window", 0.05)
    window.wait_for_change("output", before)


def test_a_table_adds_to_the_boxes_and_one_pictures_can_be_forgotten(open_window, tmp_path):
    write_picture(tmp_path / "other.png", photo("coins")[:100])
    write_boxes(tmp_path / "other.csv", {"other.png": THREE_COINS[:1]})
    window = open_window(SAMPLES / "coins.png", "--op", "detect", "--features", "hog")
    drag_box(window, THREE_COINS[1])
    window.settle(has_model=True)
    window.click("Boxes…")
    window.enter_file_name("other.csv")
    window.settle(file="other.png", marks=[1, 0, 0])
    window.choose("Forget", "forget other.png")
    assert len(window.settle(marks=[0, 0, 0], has_model=True)["found"]) == 6


def test_a_cell_of_the_confusion_matrix_opens_its_pictures(open_window, tmp_path):
    window = open_window(SAMPLES / "textures", "--op", "hog")
    window.click("Classify")
    accuracy = window.wait_for(lambda state: "accuracy" in state, settled=True)["accuracy"]
    window.export("Classified pictures", str(tmp_path / "classes.csv"))
    rows = rows_of(tmp_path / "classes.csv")
    assert accuracy == np.mean([row["label"] == row["predicted"] for row in rows])
    wrong = next(row for row in rows if row["label"] != row["predicted"])
    labels = sorted({row["label"] for row in rows})
    window.click(f"confusion {labels.index(wrong['label'])} {labels.index(wrong['predicted'])}")
    window.settle(file=wrong["filename"], accuracy=accuracy)

    window.key("s")
    swept = window.wait_for(lambda state: len(state.get("swept_accuracy", [])) == 6, settled=True)[
        "swept_accuracy"
    ]
    assert accuracy in swept and len(set(swept)) > 2
