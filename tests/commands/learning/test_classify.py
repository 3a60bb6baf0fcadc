import shutil

import numpy as np
import oracles
import pytest
from program import SAMPLES, photo, read_picture, refusal, rows_of, run, write_picture
from scenes import arrows, boxes_in, hits_and_false
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

TEXTURES = SAMPLES / "textures"
HOG = ("hog", "--resize=40", "--binning=linear", "--norm=l2-hys")
LBP = [
    ("lbp", "--mapping=nri-uniform", "--regions=2"),
    ("lbp", "--radius=2", "--samples=16", "--mapping=uniform"),
]


def rows(folder, operation, *flags):
    run(operation, TEXTURES, "-o", folder / "rows.npy", *flags)
    return np.load(folder / "rows.npy").astype(float)


@pytest.mark.parametrize(
    ("features", "descriptors"), [("hog", [HOG]), ("lbp", LBP), ("hog-lbp", [HOG, *LBP])]
)
def test_cross_validation_equals_scikit_learns_on_the_same_rows(tmp_path, features, descriptors):
    told = run(
        "train",
        TEXTURES,
        "-o",
        tmp_path / "m.ksmodel",
        "--features",
        features,
        "--report",
        tmp_path / "r.csv",
    )
    report = rows_of(tmp_path / "r.csv")
    labels, ours, folds = (np.array([row[key] for row in report]) for key in ("label", "predicted", "fold"))
    parts = [rows(tmp_path, *each) for each in descriptors]
    assert [row["filename"] for row in rows_of(tmp_path / "rows.names.csv")] == [
        row["filename"] for row in report
    ]
    lengths = np.concatenate([[part.shape[1]] * part.shape[1] for part in parts])
    theirs = labels.copy()
    for fold in "01234":
        seen = folds != fold
        assert set(np.unique(labels[~seen], return_counts=True)[1]) == {3}
        values = StandardScaler().fit(np.hstack(parts)[seen]).transform(np.hstack(parts)) / np.sqrt(lengths)
        svm = LinearSVC(C=10, dual=False, class_weight="balanced")
        names = np.unique(labels)
        scores = [
            svm.fit(values[seen], labels[seen] == name).decision_function(values[~seen]) for name in names
        ]
        theirs[~seen] = names[np.argmax(scores, axis=0)]
    assert (ours != theirs).sum() <= 1
    assert f"Accuracy: {(ours == labels).mean():.3f}" in told.stdout
    assert f"Descriptor length: {len(lengths)}." in told.stdout
    assert told.stdout.splitlines()[-1].split() == [
        "gravel",
        *(str(sum(ours[labels == "gravel"] == name)) for name in names),
    ]


def test_lbps_rows_are_the_histograms_of_its_regions(tmp_path):
    run("lbp", TEXTURES, "-o", tmp_path / "rows.csv", "--mapping=uniform", "--radius=2", "--regions=2")
    table = rows_of(tmp_path / "rows.csv")
    assert len(table) == 60 and list(table[0])[39:42] == ["x40", "filename", "label"]
    codes = oracles.lbp(read_picture(TEXTURES / table[20]["label"] / table[20]["filename"]), 2, 8, "uniform")
    halves = slice(2, 20), slice(20, 38)
    expected = [np.bincount(codes[y, x].ravel(), minlength=10) / 18**2 for y in halves for x in halves]
    assert [float(table[20][f"x{i + 1}"]) for i in range(40)] == pytest.approx(np.ravel(expected))


def test_lbp_gives_rows_for_a_plain_folder_only_when_asked_and_for_any_sizes(tmp_path):
    (tmp_path / "in").mkdir()
    for side in 20, 31:
        write_picture(tmp_path / f"in/{side}.png", photo("grass")[:side, :side])
    run("lbp", tmp_path / "in", "-o", tmp_path / "codes.csv")
    assert list(rows_of(tmp_path / "codes.csv")[0]) == ["code", "count", "filename"]
    run("lbp", tmp_path / "in", "-o", tmp_path / "rows.npy", "--rows")
    assert np.load(tmp_path / "rows.npy").sum(axis=1) == pytest.approx([1, 1])
    assert "the limit is" in refusal(
        "lbp", tmp_path / "in", "-o", tmp_path / "a.npy", "--rows", "--samples=24", status=1
    )


def test_a_classifier_labels_new_pictures_and_keeps_names_as_text(tmp_path):
    for label, name in ("=brick", "brick"), ("grass, dry", "grass"):
        shutil.copytree(TEXTURES / name, tmp_path / "in" / label)
    (tmp_path / "in/=brick/broken.png").write_text("no picture")
    assert "broken.png" in run("train", tmp_path / "in", "-o", tmp_path / "m.ksmodel").stderr
    (tmp_path / "new").mkdir()
    for name in "brick", "grass":
        write_picture(tmp_path / f"new/{name}.png", photo(name)[200:260, 200:250])
    run("classify", tmp_path / "new", "--model", tmp_path / "m.ksmodel", "-o", tmp_path / "out.csv")
    assert [row["predicted"] for row in rows_of(tmp_path / "out.csv")] == ["'=brick", "grass, dry"]
    line = refusal(
        "detect", tmp_path / "new", "--model", tmp_path / "m.ksmodel", "-o", tmp_path / "a.csv", status=1
    )
    assert "holds no detector" in line


def test_the_labels_0_and_1_give_a_detector_too(tmp_path):
    (tmp_path / "in/0").mkdir(parents=True), (tmp_path / "in/1").mkdir()
    for seed in range(5):
        picture, boxes = arrows(seed)
        for number, (x, y, width, height) in enumerate(boxes):
            write_picture(
                tmp_path / f"in/1/{seed}-{number}.png", picture[y - 3 : y + height + 3, x - 3 : x + width + 3]
            )
            picture[y : y + height, x : x + width] = picture[y : y + height, x : x + width][::-1].copy()
        write_picture(tmp_path / f"in/0/{seed}.png", picture)
    run("train", tmp_path / "in", "-o", tmp_path / "m.ksmodel", "--features=hog")
    picture, boxes = arrows(9)
    run(
        "detect",
        write_picture(tmp_path / "new.png", picture),
        "--model",
        tmp_path / "m.ksmodel",
        "-o",
        tmp_path / "a.csv",
    )
    assert hits_and_false(boxes_in(tmp_path / "a.csv"), boxes) == (4, 0)


def test_too_few_classes_or_pictures_are_named(tmp_path):
    shutil.copytree(TEXTURES / "bark", tmp_path / "in/bark")
    for folder in "in", "in/bark":
        assert "one class only" in refusal("train", tmp_path / folder, "-o", tmp_path / "m.ksmodel", status=1)
    (tmp_path / "in/lone").mkdir()
    shutil.copy(TEXTURES / "brick/brick-01.png", tmp_path / "in/lone")
    assert "the class lone has one picture" in refusal(
        "train", tmp_path / "in", "-o", tmp_path / "m.ksmodel", status=1
    )
    assert not (tmp_path / "m.ksmodel").exists()
