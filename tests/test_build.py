"""What CMake makes of the CUDA toolkit that it finds."""

import os
import shutil
import subprocess

import pytest
from program import ROOT

NVCC = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
needs_nvcc = pytest.mark.skipif(not NVCC, reason="this needs nvcc")


def write_script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def configure(folder, *flags, **environment):
    """What cmake/cuda.cmake prints in a project of its own."""
    (folder / "CMakeLists.txt").write_text(
        f'cmake_minimum_required(VERSION 3.25)\nproject(Probe NONE)\ninclude("{ROOT}/cmake/cuda.cmake")'
    )
    command = ["cmake", "-S", folder, "-B", folder / "build", "-G", "Ninja", "-DKERNELSCOPE_CUDA=ON", *flags]
    environment = {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}", **environment}
    environment.pop("CUDAARCHS", None)
    return subprocess.run(command, capture_output=True, text=True, check=True, env=environment).stdout


@pytest.mark.parametrize(
    ("release", "reason"),
    [("11.8", "(release 11.8) is older than 12"), ("12.0", "(unsupported GNU version! Too new)")],
)
def test_an_nvcc_that_cannot_work_gives_a_cpu_build_and_says_why(tmp_path, release, reason):
    script = f'[ "$1" = --version ] && echo "release {release}" && exit\n'
    script += "echo 'host_config.h:1:2: error: #error -- unsupported GNU version! Too new' >&2; exit 1"
    printed = configure(tmp_path, CUDACXX=write_script(tmp_path / "nvcc", script))
    assert "CPU variants only" in printed
    assert reason in (tmp_path / "build/no-cuda-reason.txt").read_text()


@needs_nvcc
def test_one_build_folder_follows_the_host_compiler_and_the_gpu(tmp_path):
    printed = configure(tmp_path, CUDAHOSTCXX=write_script(tmp_path / "broken", "exit 1"))
    if "older than 12" in printed:
        pytest.skip("this needs nvcc 12 or newer")
    assert "does not work with the host compiler" in printed
    for reported, chosen in ("exit 9", "75"), ("echo 8.9; echo 8.6", "86-real;89"):
        write_script(tmp_path / "nvidia-smi", reported)
        assert f"CUDA architectures: {chosen}\n" in configure(tmp_path)

    known = subprocess.run(
        [NVCC, "--list-gpu-code"], capture_output=True, text=True, check=True
    ).stdout.split()
    numbers = sorted(number for name in known if (number := int(name.removeprefix("sm_"))) >= 75)
    everything = "-real;".join(map(str, numbers))
    assert f"CUDA architectures: {everything}\n" in configure(tmp_path, "-DKERNELSCOPE_ALL_GPUS=ON")


def test_every_missing_library_is_named_at_once(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        f'cmake_minimum_required(VERSION 3.25)\nproject(Probe CXX)\ninclude("{ROOT}/cmake/libraries.cmake")'
    )
    hidden = ["-DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON", "-DPKG_CONFIG_USE_CMAKE_PREFIX_PATH=OFF"]
    result = subprocess.run(
        ["cmake", "-S", tmp_path, "-B", tmp_path / "build", "-G", "Ninja", *hidden],
        capture_output=True,
        text=True,
        env={**os.environ, "PKG_CONFIG_LIBDIR": str(tmp_path), "PKG_CONFIG_PATH": ""},
    )
    assert result.returncode != 0
    for named in "(libtbb-dev)", "libavcodec (libavcodec-dev)", "imgui (libimgui-dev)":
        assert named in result.stderr
    assert "libfmt-dev" not in result.stderr
