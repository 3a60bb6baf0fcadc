import json

import cv2
import numpy as np
import oracles
import pytest
from PIL import Image
from program import photo, read_picture, refusal, require, rows_of, run, shared, write_picture


def segment(picture, folder, *flags):
    run("texture", picture, "-o", folder / "classes.npy", *flags)
    return np.load(folder / "classes.npy")


@pytest.fixture
def halves(tmp_path):
    """A picture of two textures, and a stroke on each."""
    write_picture(tmp_path / "in.png", np.hstack([photo("brick")[:120, :90], photo("grass")[:120, :90]]))
    scribbles = np.zeros((120, 180), np.uint8)
    scribbles[20:100, 30:33], scribbles[20:100, 140:143] = 1, 2
    return scribbles


@pytest.mark.parametrize("name", ["plain", "turned"])
def test_the_mosaics_are_segmented(tmp_path, name):
    classes = segment(
        shared(f"learning/{name}.png"), tmp_path, "--scribbles", shared(f"learning/{name}.scribbles.png")
    )
    assert classes.dtype == np.uint8
    assert (classes == read_picture(shared(f"learning/{name}.truth.png"))).mean() >= 0.93


@pytest.mark.parametrize("variant", ["cpu-serial", "cpu-simd", "cuda-tuned"])
def test_classes_follow_the_definition(tmp_path, variant):
    require(variant)
    picture, window = photo("camera")[150:220, 200:301], 11
    roots = []
    for radius in 1, 2, 3:
        codes = np.pad(
            oracles.lbp(picture, radius, 8 * radius, "uniform")[3:-3, 3:-3], 3 + window // 2, "reflect"
        )
        squares = np.lib.stride_tricks.sliding_window_view(codes, (window, window))
        roots += [
            np.round(16 * np.sqrt((squares == code).sum(axis=(2, 3)))) for code in range(8 * radius + 2)
        ]
    roots = np.stack(roots, axis=2)
    weights = np.random.default_rng(1).integers(-3000, 3000, (3, 54))
    biases = -np.round(weights @ roots.mean(axis=(0, 1)))
    classes = [
        {"label": label, "bias": int(bias), "weights": own.tolist(), "shares": [0] * 54}
        for label, bias, own in zip((9, 2, 200), biases, weights, strict=True)
    ]
    model = {"format_version": 1, "texture": {"window": window, "unit": 1, "classes": classes}}
    (tmp_path / "m.ksmodel").write_text(json.dumps(model))
    ours = segment(
        write_picture(tmp_path / "in.png", picture),
        tmp_path,
        "--model",
        tmp_path / "m.ksmodel",
        "--variant",
        variant,
    )
    assert (ours == np.array([9, 2, 200])[np.argmax(roots @ weights.T + biases, axis=2)]).all()
    assert set(ours.flat) == {9, 2, 200}


def test_scribbles_give_the_same_classes_however_they_are_saved(tmp_path, halves):
    paletted = Image.fromarray(halves, "P")
    paletted.putpalette([255, 255, 255, 0, 0, 255, 255, 0, 0])
    paletted.save(tmp_path / "palette.png")
    write_picture(tmp_path / "grey.png", halves)
    write_picture(tmp_path / "deep.png", halves.astype(np.uint16))
    write_picture(tmp_path / "rgb.png", np.dstack([halves] * 3))
    write_picture(tmp_path / "colours.png", np.array([(0, 0, 0), (255, 0, 0), (0, 90, 0)], np.uint8)[halves])
    write_picture(
        tmp_path / "white.png", np.array([(255, 255, 255), (255, 0, 0), (0, 90, 0)], np.uint8)[halves]
    )
    layer = np.array([(0, 0, 0, 0), (0, 0, 0, 255), (255, 0, 0, 255)], np.uint8)[halves]
    Image.fromarray(layer).save(tmp_path / "layer.png")
    clean = segment(tmp_path / "in.png", tmp_path, "--scribbles", tmp_path / "grey.png")
    assert (clean == np.where(np.arange(180) < 90, 1, 2)).mean() > 0.93
    for name in "palette", "deep", "rgb", "colours", "white", "layer":
        assert (
            segment(tmp_path / "in.png", tmp_path, "--scribbles", tmp_path / f"{name}.png") == clean
        ).all(), name

    for output in "out.png", "out.csv":
        run("texture", tmp_path / "in.png", "--scribbles", tmp_path / "grey.png", "-o", tmp_path / output)
    assert [int(row["pixels"]) for row in rows_of(tmp_path / "out.csv")] == np.bincount(clean.flat)[
        1:
    ].tolist()
    colours = np.array([(230, 159, 0), (86, 180, 233)])[clean - 1]
    assert (
        abs(
            read_picture(tmp_path / "out.png") - (colours + read_picture(tmp_path / "in.png")[..., None]) / 2
        ).max()
        <= 1
    )
    assert segment(
        tmp_path / "in.png", tmp_path, "--scribbles", tmp_path / "grey.png", "--crop=10,0,150x100"
    ).shape == (100, 150)


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("s.png", lambda marks: marks.clip(0, 1), "only one class is marked"),
        ("s.png", lambda marks: marks * 0, "nothing is marked"),
        ("s.png", lambda marks: marks[1:], "180x119 px, and the picture is 180x120"),
        ("s.png", lambda marks: cv2.GaussianBlur(marks * 120, (0, 0), 3), "the limit is 32"),
        ("s.png", lambda marks: marks.astype(np.uint16) * 300, "the value 300"),
        ("s.jpg", lambda marks: marks, "JPEG changes"),
    ],
)
def test_wrong_scribbles_are_named(tmp_path, halves, name, change, words):
    scribbles = write_picture(tmp_path / name, change(halves))
    line = refusal(
        "texture", tmp_path / "in.png", "--scribbles", scribbles, "-o", tmp_path / "a.npy", status=1
    )
    assert name in line and words in line


def test_the_scribbles_are_required_and_never_overwritten(tmp_path, halves):
    scribbles = write_picture(tmp_path / "s.png", halves)
    assert "--scribbles" in refusal("texture", tmp_path / "in.png", "-o", tmp_path / "a.npy", status=2)
    refusal("texture", tmp_path / "in.png", "--scribbles", scribbles, "-o", scribbles, status=2)
    assert (read_picture(scribbles) == halves).all()
