"""The rules that keep the folders apart, and small enough to take in."""

import re
from collections import defaultdict

import pytest
from program import ROOT

BELOW_ALL = ("platform", "core")
BELOW_APP = (*BELOW_ALL, "workbench", "io", "engine")
# For each folder, the others that it may include. A file goes by the longest of these that holds it.
ARROWS = {
    "platform": (),
    "core/base": (),
    "core/image": ("core/base", "platform/process.h"),
    "core": ("platform/shell.h",),
    "cpu": ("core",),
    "cpu/training": ("core", "cpu", "platform/library.h"),
    "gpu": ("core",),
    "workbench/model": ("core",),
    "workbench/messages": ("core",),
    "workbench/ptx": ("core", "workbench/model"),
    "workbench/sim": ("core", "workbench/model", "workbench/ptx"),
    "workbench/source": ("core", "workbench/model", "workbench/ptx"),
    "workbench": BELOW_ALL,
    "io/messages": ("core",),
    "io": (*BELOW_ALL, "workbench"),
    "helper": (*BELOW_ALL, "io/messages", "workbench/messages"),
    "engine/run": ("core", "cpu", "gpu"),
    "engine/bench": (*BELOW_ALL, "cpu", "gpu", "engine/run"),
    "engine/batch": (*BELOW_ALL, "cpu", "gpu", "io", "engine/run"),
    "engine/learning": (*BELOW_ALL, "cpu", "io", "engine/run", "engine/batch"),
    "engine/kernels": ("core", "workbench", "engine/run", "engine/bench"),
    "ui/model": (*BELOW_ALL, "workbench/model"),
    "ui/gl": ("core", "ui/shell/embedded.h"),
    "ui": (*BELOW_ALL, "workbench/model"),
    "app/session": (*BELOW_APP, "gpu", "ui/model"),
    "app/gui": (*BELOW_APP, "gpu", "ui", "app/session"),
    "app/cli": (*BELOW_APP, "cpu", "ui", "app/session", "app/gui"),
    "app/main.cpp": (*BELOW_APP, "app/cli"),
}
# Headers from outside, and the only folders that may include them.
LIBRARIES = {
    ("unistd.h", "sys/", "poll.h", "spawn.h", "dlfcn.h", "platform/posix/"): ("platform/posix",),
    ("fcntl.h",): ("platform/posix", "platform/windows"),
    ("fontconfig/", "iconv.h"): ("platform/posix",),
    ("windows.h", "platform/windows/"): ("platform/windows",),
    ("platform/helper_process.h",): ("platform",),
    ("hwy/", "oneapi/"): ("cpu",),
    ("linear.h",): ("cpu/training",),
    ("cuda",): ("gpu",),
    (
        "libav",
        "libsw",
        "stb_image",
        "libexif",
        "tiff",
        "jpeglib",
        "nifti",
        "zlib",
        "zip",
        "pugi",
        "utf8proc",
    ): ("io",),
    ("isa-l/", "spng", "turbojpeg"): ("io",),
    ("gdcm", "libheif"): ("helper",),
    ("imgui", "backends/", "GLFW/", "glad/", "stb_truetype"): ("ui",),
    ("md4c",): ("ui/lessons",),
    ("CLI/",): ("app/cli",),
}
TOP = {folder.split("/")[0] for folder in ARROWS}


def sources(*folders):
    suffixes = (".h", ".cpp", ".cu", ".cuh", ".py")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.suffix in suffixes]
    return [file.relative_to(ROOT) for file in files]


def lies_in(path, *folders):
    return any(f"{path}/".startswith(f"{folder}/") for folder in folders)


def faults_of(file, headers):
    own = max((folder for folder in ARROWS if lies_in(file, folder)), key=len)
    for header in headers:
        is_ours = header.split("/")[0] in {*TOP, "tests", "peers", ".."}
        if is_ours and not lies_in(header, own, *ARROWS[own]):
            yield f"{file} includes {header}"
        for library, owners in LIBRARIES.items():
            if header.startswith(library) and (own == "ui/model" or not lies_in(file, *owners)):
                yield f"{file} includes {header}"


@pytest.mark.parametrize("folder", sorted(TOP))
def test_a_folder_includes_only_what_it_may(folder):
    assert sources(folder)
    for file in sources(folder):
        assert not list(faults_of(file, re.findall(r'#include [<"](.*)[>"]', (ROOT / file).read_text())))


@pytest.mark.parametrize(
    ("file", "header"),
    [
        ("engine/run/a.cpp", "io/file/paths.h"),
        ("app/session/jobs/a.cpp", "app/gui/application.h"),
        ("app/session/a.cpp", "ui/shell/window.h"),
        ("app/gui/a.cpp", "app/cli/arguments.h"),
        ("ui/model/a.cpp", "imgui.h"),
        ("helper/a.cpp", "io/video/ffmpeg.h"),
        ("io/a.cpp", "unistd.h"),
    ],
)
def test_a_wrong_arrow_is_found(file, header):
    assert list(faults_of(file, [header]))


def test_no_folder_holds_more_than_20_modules():
    modules = defaultdict(set)
    for file in sources(*TOP, "tests", "peers"):
        modules[file.parent].add(file.stem)
    assert not {folder: len(names) for folder, names in modules.items() if len(names) > 20}
