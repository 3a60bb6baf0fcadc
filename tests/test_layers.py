"""The rule that keeps the folders apart."""

import re

import pytest
from program import ROOT

# For each folder: the others that it may include, and the libraries that only it may.
FOLDERS = {
    "core": (set(), ()),
    "cpu": ({"core"}, ("hwy/", "oneapi/")),
    "gpu": ({"core"}, ("cuda",)),
    "io": ({"core"}, ("libav", "libsw", "stb_", "libexif", "tiff", "gdcm")),
    "ui": ({"core"}, ("imgui", "backends/", "GLFW/", "glad/")),
    "engine": ({"core", "cpu", "gpu", "io"}, ()),
    "app": ({"core", "cpu", "gpu", "io", "engine", "ui"}, ("CLI/",)),
}


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_includes_only_what_it_may(folder):
    forbidden = [f"{other}/" for other in FOLDERS.keys() - FOLDERS[folder][0] - {folder}] + ["../"]
    forbidden += [library for other, (_, own) in FOLDERS.items() if other != folder for library in own]
    sources = [file for file in (ROOT / folder).rglob("*") if file.suffix in (".h", ".cpp", ".cu", ".cuh")]
    assert sources
    for file in sources:
        for header in re.findall(r'#include [<"](.*)[>"]', file.read_text()):
            assert not header.startswith(tuple(forbidden)), f"{file} includes {header}"
