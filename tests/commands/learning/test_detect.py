import json
import shutil

import cv2
import numpy as np
import oracles
import pytest
from program import DATA, SAMPLES, ffmpeg, photo, read_picture, refusal, require, rows_of, run, write_picture
from scenes import COLUMNS, THREE_COINS, arrows, boxes_in, hits_and_false, overlap, write_boxes

COINS = SAMPLES / "coins.png"
QUICK = ("--features", "hog", "--window", "32")


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("coins")
    run("train", write_boxes(folder / "three.csv", {COINS: THREE_COINS}), "-o", folder / "coins.ksmodel")
    return folder / "coins.ksmodel"


def detect(picture, model, folder, *flags):
    run("detect", picture, "--model", model, "-o", folder / "found.csv", *flags)
    return boxes_in(folder / "found.csv")


def test_three_boxes_find_every_coin_and_nothing_else(model, tmp_path):
    assert hits_and_false(detect(COINS, model, tmp_path), boxes_in(SAMPLES / "coins.boxes.csv")) == (24, 0)
    rows = rows_of(tmp_path / "found.csv")
    assert list(rows[0]) == ["filename", "frame", *COLUMNS, "score"]
    assert {(row["filename"], row["frame"]) for row in rows} == {("coins.png", "0")}
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True) and scores[-1] >= 0
    assert len(detect(COINS, model, tmp_path, "--threshold", (scores[4] + scores[5]) / 2)) == 5


@pytest.mark.parametrize(("factor", "flags"), [(2.5, ()), (0.5, ("--smallest", 16))])
def test_objects_of_other_sizes_get_boxes_of_their_size(model, tmp_path, factor, flags):
    part = photo("coins")[:160, 165:]
    scaled = write_picture(tmp_path / "in.png", cv2.resize(part, None, None, factor, factor, cv2.INTER_AREA))
    coins = [
        (x - 165, y, *size) for x, y, *size in boxes_in(SAMPLES / "coins.boxes.csv") if x > 165 and y < 130
    ]
    assert hits_and_false(detect(scaled, model, tmp_path, *flags), np.array(coins) * factor) == (
        len(coins),
        0,
    )


def window_score(detector, picture, left, top):
    """From the manual's definition, with true angles and no rounding."""
    cell, bins, (columns, rows) = detector["cell"], detector["bins"], detector["cells"]
    framed = np.pad(picture, 300, "edge").astype(float)

    def moved(dx, dy):
        return framed[300 + top + dy :, 300 + left + dx :][: rows * cell, : columns * cell]

    def blocks(planes, stride):
        cells = planes.reshape(rows, cell, columns, cell, -1).sum(axis=(1, 3))
        corners = [(y, x) for y in range(0, rows - 1, stride) for x in range(0, columns - 1, stride)]
        return np.array([cells[y : y + 2, x : x + 2].reshape(4, -1) for y, x in corners])

    across, down = moved(1, 0) - moved(-1, 0), moved(0, 1) - moved(0, -1)
    apart = (
        np.arctan2(down, across)[..., None] / np.pi * bins - 0.5 - np.arange(bins) + bins / 2
    ) % bins - bins / 2
    hog = blocks(np.hypot(across, down)[..., None] * np.maximum(1 - abs(apart), 0), 1).reshape(-1, 4 * bins)
    hog = np.minimum(hog / np.sqrt((hog**2).sum(1, keepdims=True) + cell**4), 0.2)
    hog /= np.sqrt((hog**2).sum(1, keepdims=True) + 0.01)

    ring = [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)]
    patterns = sum((moved(*offset) >= moved(0, 0)) << bit for bit, offset in enumerate(ring))
    codes = np.array([oracles.lbp_code(pattern, 8, "nri-uniform") for pattern in range(256)])
    codes += (codes == 58) & (np.array([pattern.bit_count() for pattern in range(256)]) > 4)
    lbp = np.sqrt(blocks(np.eye(60)[codes[patterns]], 2).mean(1) / cell**2)
    return detector["bias"] + 255 * detector["unit"] * np.dot(detector["weights"], [*hog.flat, *lbp.flat])


@pytest.mark.parametrize("variant", ["cpu-serial", "cpu-simd", "cuda-tuned"])
def test_scores_follow_the_definition(model, tmp_path, variant):
    require(variant)
    detector = json.loads(model.read_text())["detector"]
    width, height = detector["object"]
    found = detect(
        COINS,
        model,
        tmp_path,
        "--smallest",
        height,
        "--largest",
        height,
        "--threshold=-1",
        "--variant",
        variant,
    )
    margins = (np.array(detector["cells"]) * detector["cell"] - (width, height)) // 2
    scores = [float(row["score"]) for row in rows_of(tmp_path / "found.csv")]
    whole = [(box, score) for box, score in zip(found, scores, strict=True) if box[2:] == (width, height)]
    assert len(whole) > 15
    for (x, y, *_), score in whole:
        left, top = (np.array([x, y]) - margins) // detector["cell"] * detector["cell"]
        assert window_score(detector, photo("coins"), left, top) == pytest.approx(score, abs=0.01)
    assert max(overlap(a, b) for i, a in enumerate(found) for b in found[:i]) <= 0.3


def test_a_data_set_teaches_it_to_pass_over_look_alikes(tmp_path):
    (tmp_path / "train").mkdir(), (tmp_path / "test").mkdir()
    known = {}
    for seed in range(7):
        name = f"{'train' if seed < 5 else 'test'}/{seed}.png"
        picture, known[name] = arrows(seed)
        write_picture(tmp_path / name, picture)
    boxes = write_boxes(tmp_path / "boxes.csv", dict(list(known.items())[:5]))
    told = run(
        "train", boxes, "-o", tmp_path / "m.ksmodel", "--features=hog", "--report", tmp_path / "curve.csv"
    )
    assert "counts as background" in told.stdout and "Average precision: 1.000" in told.stdout
    assert float(rows_of(tmp_path / "curve.csv")[19]["recall"]) == 1
    columns, rows = json.loads((tmp_path / "m.ksmodel").read_text())["detector"]["cells"]
    assert rows > columns

    found = detect(tmp_path / "test", tmp_path / "m.ksmodel", tmp_path)
    places = [(row["filename"], row["frame"]) for row in rows_of(tmp_path / "found.csv")]
    for name in "5.png", "6.png":
        own = [box for box, place in zip(found, places, strict=True) if place == (name, "0")]
        assert hits_and_false(own, known[f"test/{name}"]) == (4, 0)


def test_a_clip_gives_every_frames_boxes_and_pictures_show_them(model, tmp_path):
    (tmp_path / "frames").mkdir()
    for frame in range(2):
        write_picture(tmp_path / f"frames/{frame}.png", photo("coins")[:90, 100 * frame :][:, :150])
    ffmpeg("-i", tmp_path / "frames/%d.png", "-c:v", "ffv1", tmp_path / "clip.avi")
    boxes = detect(tmp_path / "frames", model, tmp_path)
    frames = [row["filename"][0] for row in rows_of(tmp_path / "found.csv")]
    assert detect(tmp_path / "clip.avi", model, tmp_path) == boxes and set(frames) == {"0", "1"}
    assert [row["frame"] for row in rows_of(tmp_path / "found.csv")] == frames

    for output in "boxed", "boxes.npy", "boxed.avi":
        run(
            "detect",
            tmp_path / ("frames" if output == "boxed" else "clip.avi"),
            "--model",
            model,
            "-o",
            tmp_path / output,
        )
    assert np.load(tmp_path / "boxes.npy")[:, :4].tolist() == [
        list(box) for box in boxes[: frames.count("0")]
    ]
    picture = read_picture(tmp_path / "boxed/0.png")
    x, y, width, height = boxes[0]
    assert tuple(picture[y, x + width // 2]) == (240, 228, 66)
    assert (picture[y + height // 2, x + width // 2] == photo("coins")[y + height // 2, x + width // 2]).all()
    assert (
        ffmpeg("-i", tmp_path / "boxed.avi", "-frames:v", 1, "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
        == picture.tobytes()
    )


def test_small_objects_are_learned_from_a_photo_too_large_to_search_whole(tmp_path):
    small = cv2.resize(photo("coins"), None, None, 0.25, 0.25, cv2.INTER_AREA)
    write_picture(tmp_path / "large.png", np.pad(small, ((3000, 1000), (5000, 1000)), constant_values=60))
    boxes = np.array(THREE_COINS) / 4 + (5000, 3000, 0, 0)
    run(
        "train",
        write_boxes(tmp_path / "b.csv", {"large.png": boxes}),
        "-o",
        tmp_path / "m.ksmodel",
        "--features=hog",
    )
    found = detect(write_picture(tmp_path / "small.png", small), tmp_path / "m.ksmodel", tmp_path)
    assert (
        hits_and_false(found, np.array(boxes_in(SAMPLES / "coins.boxes.csv")) / 4)[0] > 20
    )  # of about 11 px


def test_a_thin_object_gets_one_box(tmp_path):
    picture, boxes = photo("grass")[:260, :300] // 4, [(30 + 60 * i, 20 + 9 * i, 8, 190) for i in range(5)]
    for x, y, width, height in boxes:
        picture[y : y + height, x : x + width] = 230
    write_picture(tmp_path / "in.png", picture)
    run(
        "train",
        write_boxes(tmp_path / "b.csv", {"in.png": boxes[:2]}),
        "-o",
        tmp_path / "m.ksmodel",
        "--features=hog",
    )
    assert len(detect(tmp_path / "in.png", tmp_path / "m.ksmodel", tmp_path)) == 5


def test_a_picture_smaller_than_an_object_has_no_boxes(model, tmp_path):
    assert detect(write_picture(tmp_path / "in.png", photo("coins")[:3, :5]), model, tmp_path) == []


def test_the_seed_alone_decides_the_model_however_the_table_is_saved(tmp_path):
    (tmp_path / "my pictures").mkdir()
    write_picture(tmp_path / "my pictures/a.png", photo("coins")[:100])
    write_picture(tmp_path / "my pictures/b.png", photo("coins")[100:160])
    write_boxes(
        tmp_path / "clean.csv", {"my pictures/a.png": THREE_COINS[:1], "my pictures/b.png": [(84, 8, 38, 37)]}
    )
    rows = [
        "Width;Height;X;Y;Note;Filename",
        r"48,0;43;192;30;ok;my pictures\a.png",
        "",
        '38;37;84,2;8;;"my pictures/b.png"',
    ]
    (tmp_path / "saved.csv").write_text("\r\n".join([*rows, rows[1]]), "utf-8-sig")

    def trained(table, *flags):
        run("train", tmp_path / table, "-o", tmp_path / "m.ksmodel", *QUICK, *flags)
        return (tmp_path / "m.ksmodel").read_bytes()

    assert (
        trained("clean.csv", "--threads", 1)
        == trained("saved.csv", "--threads", 3)
        != trained("clean.csv", "--seed", 2)
    )


def test_a_workspace_with_boxes_runs_like_train_and_detect(tmp_path):
    run("train", write_boxes(tmp_path / "b.csv", {COINS: THREE_COINS}), "-o", tmp_path / "m.ksmodel", *QUICK)
    stage = {"op": "detect", "parameters": {"features": "hog", "window": "32"}}
    work = {
        "format_version": 2,
        "sample": "coins.png",
        "chain": [stage],
        "examples": [{"objects": THREE_COINS}],
    }
    (tmp_path / "w.kscope").write_text(json.dumps(work))
    run("run", tmp_path / "w.kscope", "-o", tmp_path / "ran.csv")
    assert boxes_in(tmp_path / "ran.csv") == detect(COINS, tmp_path / "m.ksmodel", tmp_path) != []


def test_a_model_of_format_1_finds_the_coins(tmp_path):
    found = detect(COINS, DATA / "format-1.ksmodel", tmp_path)
    assert hits_and_false(found, boxes_in(SAMPLES / "coins.boxes.csv")) == (24, 0)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("coins.png,370,10,40,40", "(370, 10) of 40x40 px reaches outside its picture of 384x303"),
        ("coins.png,-20,10,40,40", "reaches outside"),
        ("coins.png,0.5,0.5,0.1,0.1", "line 2: the box is 0.1x0.1 px"),
        ("coins.png,10,10,-40,40", "line 2: the box is -40x40 px"),
        ("coins.png,1e30,10,40,40", "line 2: x is 1e+30"),
        ("coins.png,10,ten,40,40", "line 2"),
        ("other.png,10,10,40,40", "line 2: there is no"),
        ("coins.png,,,,", "it has no boxes"),
    ],
)
def test_a_wrong_box_is_named_and_the_older_model_stays(tmp_path, row, words):
    shutil.copy(COINS, tmp_path)
    (tmp_path / "b.csv").write_text(f"filename,x,y,width,height\n{row}\n")
    (tmp_path / "m.ksmodel").write_text("older")
    assert words in refusal("train", tmp_path / "b.csv", "-o", tmp_path / "m.ksmodel", status=1)
    assert (tmp_path / "m.ksmodel").read_text() == "older"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda model: model.update(format_version=2, novelty=1), "a newer KernelScope saved it"),
        (lambda model: model["detector"]["weights"].pop(), "detector.weights"),
        (lambda model: model["detector"].update(object=[999, 9]), "detector.object"),
        (lambda model: model.pop("detector"), "is no model"),
    ],
)
def test_a_wrong_model_is_named(tmp_path, change, words):
    model = json.loads((DATA / "format-1.ksmodel").read_text())
    change(model)
    (tmp_path / "m.ksmodel").write_text(json.dumps(model))
    line = refusal("detect", COINS, "--model", tmp_path / "m.ksmodel", "-o", tmp_path / "a.csv", status=1)
    assert "m.ksmodel" in line and words in line


def test_wrong_usage_is_refused(tmp_path):
    model, output = DATA / "format-1.ksmodel", tmp_path / "a.csv"
    assert "--model is required" in refusal("detect", COINS, "-o", output, status=2)
    assert "ends in .ksmodel" in refusal("train", output, "-o", tmp_path / "a.json", status=2)
    assert "holds no textures" in refusal("texture", COINS, "--model", model, "-o", output, status=1)
    large = write_picture(tmp_path / "large.png", np.zeros((3000, 3000), np.uint8))
    assert "raise Smallest" in refusal(
        "detect", large, "--model", model, "--smallest=4", "-o", output, status=1
    )
