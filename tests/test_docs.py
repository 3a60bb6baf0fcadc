"""The manual against the program: its commands run, its flags exist, and its links lead somewhere."""

import json
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from dicom_files import write_dicom
from program import PROGRAM, ROOT, SAMPLES, machine, noise, photo, require, run, write_picture

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These build and install, which takes too long for a test.
SETTING_UP = ("scripts/", "(cd build && cpack", "cmake --")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


def shown_commands():
    for page in PAGES:
        for number, block in enumerate(blocks(page, "sh")):
            lines = [line for line in block.splitlines() if not line.startswith(SETTING_UP)]
            if lines:
                yield pytest.param(lines, id=f"{page.stem}-{number}")


@pytest.fixture
def desk(tmp_path):
    """A folder with the files that the pages speak of."""
    (tmp_path / "build").mkdir()
    (tmp_path / "build/kernelscope").symlink_to(PROGRAM)
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    for label, name in enumerate(["text", "brick"]):
        (tmp_path / f"photos/{label}").mkdir(parents=True)
        for extension in ("jpg", "png"):
            write_picture(tmp_path / f"photos/{label}/{name}.{extension}", photo(name))
    shutil.copy(SAMPLES / "text.png", tmp_path / "in.png")
    scribbles = np.zeros_like(photo("text"))
    scribbles[10, 10:90], scribbles[100, 10:90] = 1, 2
    write_picture(tmp_path / "scribbles.png", scribbles)
    write_picture(tmp_path / "other.tif", photo("cell"))
    write_dicom(tmp_path / "echo.dcm", noise(2, 600, 800))
    write_dicom(tmp_path / "ct.dcm", noise(1, 64, 64).astype(np.int16) * 8 - 1000)
    work = {"format_version": 1, "input": "in.png", "chain": [{"op": "blur"}, {"op": "equalize"}]}
    (tmp_path / "work.kscope").write_text(json.dumps(work))
    return tmp_path


@pytest.mark.parametrize("lines", list(shown_commands()))
def test_the_commands_that_a_page_shows_work(desk, lines):
    environment = {**os.environ, "PATH": f"{desk / 'build'}:{os.environ['PATH']}"}
    for line in lines:
        for variant in re.findall(r"--variant (\S+)", line):
            require(variant)
        subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=desk, env=environment, check=True)
        for output in re.findall(r" (?:-o|--beats|--memory-log) (\S+)", line):
            assert (desk / output).stat().st_size > 0


def test_the_files_that_the_pages_show_are_read(tmp_path):
    (tmp_path / "points.csv").write_text(blocks(ROOT / "docs/files.md", "csv")[0])
    clip, output = SAMPLES / "heart.avi", tmp_path / "out.csv"
    run("track", clip, "--points", tmp_path / "points.csv", "--frames=1", "-o", output)
    assert "0,endo,1,416.9,427.8" in output.read_text()

    step = json.loads(blocks(ROOT / "docs/lessons.md", "json")[0])["steps"][0]
    del step["title"], step["text"]
    (tmp_path / "step.kscope").write_text(json.dumps({"format_version": 1, **step}))
    run("run", tmp_path / "step.kscope", "-o", tmp_path / "out.npy")


def test_the_kernel_and_the_exercise_that_the_pages_show_work(tmp_path):
    (tmp_path / "scale.cu").write_text(blocks(ROOT / "docs/kernel-files.md", "cuda")[0])
    run("kernel", tmp_path / "scale.cu", SAMPLES / "text.png", "--set=gain=2", "-o", tmp_path / "out.npy")
    assert (np.load(tmp_path / "out.npy") == np.minimum(2 * photo("text").astype(int), 255)).all()

    (tmp_path / "tile.ksexercise").write_text(blocks(ROOT / "docs/exercises.md", "json")[0])
    shutil.copy(ROOT / "assets/kernels/blur.cu", tmp_path)
    shutil.copy(ROOT / "assets/exercises/solutions/tiling.cu", tmp_path)
    run("grade", tmp_path / "tile.ksexercise", tmp_path, "-o", tmp_path / "marks.csv")
    marks = [line.split(",")[:2] for line in (tmp_path / "marks.csv").read_text().splitlines()[1:]]
    assert marks == [["blur.cu", "0"], ["scale.cu", "0"], ["tiling.cu", "1"]]


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", text)) - {"--help", "--output"}


def test_the_command_lines_page_has_every_command_and_flag_and_no_other():
    page, overview = (ROOT / "docs/command-line.md").read_text(), run("--help").stdout
    commands = re.findall(r"^  ([a-z]+) ", overview[overview.lower().index("subcommands:") :], re.M)
    assert re.findall(r"^kernelscope ([a-z]+) ", page, re.M) == commands
    helps = [overview, *(run(command, "--help").stdout for command in commands)]
    assert flags_in(page) == flags_in("".join(helps))


def test_the_operations_page_has_every_variant():
    listed = re.findall(r"^\| `((?:cpu|cuda)-\w+)` \|", (ROOT / "docs/operations.md").read_text(), re.M)
    assert set(listed) == {*machine()["variants"], *machine()["unavailable"]}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text()
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
    for path in re.findall(
        r"`((?:app|core|cpu|engine|gpu|helper|io|platform|ui|workbench|peers|scripts|tests)/[\w./-]*)", text
    ):
        assert (ROOT / path).exists(), path
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text()
