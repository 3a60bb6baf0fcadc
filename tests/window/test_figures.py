"""Figures for slides, from a script and from the window, and pictures on the clipboard."""

import base64
import json
import subprocess
import xml.etree.ElementTree as ET

import cv2
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from program import ASSETS, SAMPLES, photo, read_picture, run, write_picture

SVG = "{http://www.w3.org/2000/svg}"


def texts_in(svg):
    return [element.text for element in ET.parse(svg).iter(f"{SVG}text")]


def pictures_in(svg):
    links = [image.get("{http://www.w3.org/1999/xlink}href") for image in ET.parse(svg).iter(f"{SVG}image")]
    files = [np.frombuffer(base64.b64decode(link.split(",")[1]), np.uint8) for link in links]
    return [cv2.imdecode(file, cv2.IMREAD_GRAYSCALE) for file in files]


def paths_in(svg, **attributes):
    """The points of each path that has those attributes."""
    return [
        np.array([pair.split(",") for pair in path.get("d").strip("MZ ").split()], float)
        for path in ET.parse(svg).iter(f"{SVG}path")
        if attributes.items() <= path.attrib.items()
    ]


def workspace(path, **content):
    path.write_text(json.dumps({"format_version": 2, **content}))
    return path


@pytest.mark.parametrize(
    ("arguments", "labels"),
    [
        (["--op=blur", "--sigma=3"], {"Input", "Blur", "sigma 3", "100 px"}),
        (["--op=blur", "--figure-of=inspector"], {"Pixel (300, 200)", "Weights"}),
        (["--op=equalize", "--figure-of=plot"], {"grey level", "before (pixels)"}),
        (["--op=lbp", "--figure-of=sweep"], {"Radius 1 px", "code 0, bright spot"}),
        (["--op=sobel", "--figure-of=timing"], {"time (ms)", "compute"}),
        ([ASSETS / "kernels/blur_tiled.cu", "--figure-of=warp"], {"Warp 0"}),
    ],
    ids=lambda value: str(value[-1]) if isinstance(value, list) else "",
)
def test_an_svg_has_real_text_and_no_controls_and_looks_like_the_png(tmp_path, arguments, labels):
    svg, png = tmp_path / "figure.svg", tmp_path / "figure.png"
    run(*arguments, "--figure", svg, "--figure-width=900")
    assert labels <= set(texts_in(svg)) and not {"Fit", "Repeat", "Step", "Zoom"} & set(texts_in(svg))
    if "--figure-of=timing" in arguments:
        return  # the times differ from run to run
    run(*arguments, "--figure", png, "--figure-width=900")
    subprocess.run(["rsvg-convert", svg, "-o", tmp_path / "drawn.png"], check=True)
    ours, theirs = (cv2.imread(str(file)).astype(np.float32) for file in (png, tmp_path / "drawn.png"))
    assert ours.shape == theirs.shape and ours.shape[1] == 900
    # The two rasterisers hint text differently.
    assert np.percentile(np.abs(cv2.blur(ours, (9, 9)) - cv2.blur(theirs, (9, 9))), 99) < 20


def test_a_png_is_drawn_at_its_size_and_not_enlarged(tmp_path):
    stripes = write_picture(tmp_path / "in.png", np.tile(np.uint8([0, 255]), (200, 600)))
    run(stripes, "--op=blur", "--size=1", "--figure", tmp_path / "out.png", "--figure-width=4001")
    figure = read_picture(tmp_path / "out.png")[..., 0]
    assert figure.shape[1] == 4001 and figure[0, 0] == 255
    row = figure[int(0.45 * len(figure)), : 4001 // 2] > 127
    assert abs(np.count_nonzero(row[1:] != row[:-1]) - 1200) <= 2
    # The "I" of "Input" is an upright bar, whose edges would be 5 px wide if the window were enlarged.
    letter = figure[85, 30:58]
    assert (letter < 40).sum() >= 6 and ((letter >= 40) & (letter < 230)).sum() <= 3


def test_a_figure_shows_the_zoomed_part_with_a_true_scale_bar_in_either_theme(tmp_path):
    picture = np.zeros((400, 400), np.uint8)
    picture[100:140, 200:240] = 255
    work = workspace(
        tmp_path / "work.kscope",
        input=write_picture(tmp_path / "in.png", picture).name,
        chain=[{"op": "blur", "parameters": {"size": 1}}],
        measuring={"mm_per_px": 0.25},
        view={"centre": [220, 120], "span": 100},
    )
    run(work, "--figure", tmp_path / "out.svg", "--figure-theme=dark")
    page = ET.parse(tmp_path / "out.svg").getroot()
    scale = 1920 / float(page.get("viewBox").split()[2])
    shown = pictures_in(tmp_path / "out.svg")[0]
    square = np.count_nonzero(shown.max(axis=0) > 127)
    assert square / min(shown.shape) == pytest.approx(0.4, abs=0.01)
    bar = max(paths_in(tmp_path / "out.svg", fill="#ffffff"), key=lambda corners: np.ptp(corners[:, 0]))
    assert "5 mm" in texts_in(tmp_path / "out.svg")
    assert np.ptp(bar[:, 0]) * scale == pytest.approx(square / 2, abs=2)
    assert page.find(f"{SVG}rect").get("fill") == "#101114"


def test_users_text_stays_text_and_a_contour_is_one_line(tmp_path):
    name = '</text><script>&"壁 ∇ ᨠ'
    corners = [[300, 350], [360, 360], [350, 430], [290, 420]]
    work = workspace(
        tmp_path / "work.kscope",
        sample="heart.avi",
        chain=[{"op": "track", "parameters": {"method": "classic"}}],
        contours=[{"name": name, "closed": True, "points": corners}],
        range=[0, 2],
    )
    run(work, "--figure", tmp_path / "out.svg")
    assert name in texts_in(tmp_path / "out.svg")
    assert not list(ET.parse(tmp_path / "out.svg").iter(f"{SVG}script"))
    lines = [line for line in paths_in(tmp_path / "out.svg", fill="none") if np.ptp(line[:, 0]) > 20]
    assert lines and all(len(line) >= 5 and np.allclose(line[0], line[-1], atol=0.02) for line in lines)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--figure=out.pdf"], 2, "end its name in .png or .svg"),
        (["--figure-width=500"], 2, "only with --figure"),
        (["--figure=out.png", "--figure-width=9000"], 2, "8192"),
        (["--figure=in.png"], 2, "would replace the input"),
        (["--figure=out.png", "--op=sobel", "--figure-of=plot"], 1, "no plot of its own"),
        (["--figure=out.png", "--op=blur", "--figure-of=warp"], 1, "no warp"),
        (
            ["--figure=out.png", "--op=hog", "--figure-of=inspector", "--figure-width=8000"],
            1,
            "past the limit",
        ),
    ],
)
def test_a_figure_that_cannot_be_made_is_refused_with_its_cause(
    tmp_path, monkeypatch, arguments, status, cause
):
    monkeypatch.chdir(tmp_path)
    write_picture("in.png", photo("text"))
    assert cause in run("in.png", *arguments, status=status).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["in.png"]
    assert_array_equal(read_picture(tmp_path / "in.png"), photo("text"))


def test_the_window_saves_a_figure_of_the_pinned_place_and_draws_on_as_before(open_window, tmp_path):
    window = open_window(SAMPLES / "text.png", "--op=lbp")
    window.click_at(window.on_screen("input", 100, 50))
    window.wait_for(lambda state: state.get("pinned") == [100, 50], settled=True)
    window.rest_mouse()
    window.settle(probe="")
    before = window.picture("explanation"), window.picture("output")
    window.choose("Export", "menu Figure…")
    window.press("The inspector")
    window.press("Save…")
    window.enter_file_name("ring.svg", types_down=1)
    window.wait_for(lambda state: state["notice"].endswith("ring.svg"), settled=True)
    assert "Pixel (100, 50)" in texts_in(tmp_path / "ring.svg")
    window.rest_mouse()
    window.wait_for_picture("output", lambda now: np.array_equal(now, before[1]))
    assert_array_equal(window.picture("explanation"), before[0])


def test_pictures_travel_both_ways_through_the_clipboard(open_window, tmp_path):
    xclip = ["xclip", "-selection", "clipboard"]
    quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "check": True}
    window = open_window(SAMPLES / "text.png", "--op=blur", "--size=1")
    subprocess.run(xclip, input=b"only words", **quietly)
    window.key("ctrl+v")
    window.wait_for(lambda state: "holds no picture" in state["notice"], file="text.png")

    subprocess.run([*xclip, "-target", "image/png", SAMPLES / "coins.png"], **quietly)
    window.key("ctrl+v")
    window.wait_for(lambda state: state["file"].startswith("pasted-"), settled=True)
    window.export("Picture", "same.png")
    assert_array_equal(read_picture(tmp_path / "same.png"), photo("coins"))

    window.key("ctrl+shift+c")
    window.settle(notice="Copied the picture")
    copied = subprocess.run([*xclip, "-target", "image/png", "-out"], capture_output=True, check=True).stdout
    run(SAMPLES / "coins.png", "--op=blur", "--size=1", "--figure", tmp_path / "figure.png")
    assert_array_equal(
        cv2.imdecode(np.frombuffer(copied, np.uint8), 1), cv2.imread(str(tmp_path / "figure.png"))
    )


def test_the_scale_bar_covers_no_pixels_value(tmp_path):
    work = workspace(
        tmp_path / "work.kscope",
        sample="camera.png",
        chain=[{"op": "blur"}],
        view={"centre": [200, 200], "span": 6},
    )
    run(work, "--figure", tmp_path / "out.svg")
    page = ET.parse(tmp_path / "out.svg")
    assert str(photo("camera")[200, 200]) in texts_in(tmp_path / "out.svg")
    bar = max(paths_in(tmp_path / "out.svg", fill="#ffffff"), key=lambda corners: np.ptp(corners[:, 0]))
    bottom = max(float(image.get("y")) + float(image.get("height")) for image in page.iter(f"{SVG}image"))
    assert bottom < bar[:, 1].min() < float(page.getroot().get("viewBox").split()[3])


def test_the_classes_plot_names_its_curves(tmp_path):
    run(ASSETS / "lessons/texture.kslesson", "--figure", tmp_path / "out.svg", "--figure-of=plot")
    assert {"class 1", "class 2"} <= set(texts_in(tmp_path / "out.svg"))
