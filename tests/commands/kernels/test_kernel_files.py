"""How a kernel's file is read, what it may include, and what is said when it cannot run."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from cuda_files import ODD, WHOLE, in_blocks, marked_lines, per_pixel, run_file, run_source
from numpy.testing import assert_array_equal
from program import DATA, ON_WINDOWS, PROGRAM, not_on_windows, read_picture, refusal, require, run

COPY = per_pixel("out[i] = v;")
FILL = "\n__global__ void k(unsigned char* out, int n) { out[threadIdx.x] = n; }\n"

# The line that is marked "here" gets an error with those words.
REFUSED = {
    "main": (COPY + "int main() { return 0; }  // here", "remove main()"),
    "launch from the host": (COPY + "void go() { k<<<1, 1>>>(0, 0, 1, 1); }  // here", "host code"),
    "host function": (
        per_pixel("out[i] = twice(v);", "int twice(int v) { return 2 * v; }  // here"),
        "__device__",
    ),
    "host variable": (per_pixel("out[i] = gain;", "int gain = 2;  // here"), "__constant__"),
    "host header": (per_pixel("out[i] = v;", "#include <iostream>  // here"), "iostream cannot be included"),
    "typing error": (per_pixel("out[i] = w;  // here"), '"w" is undefined'),
    "unclosed brace": ("__global__ void k(unsigned char* out) {\nif (out) {\nout[0] = 1;\n}  // here", '"}"'),
    "unclosed comment": (COPY + "/* and  // here", "comment"),
    "instruction": (per_pixel('asm volatile("pmevent 1;");  // here'), "instruction pmevent"),
    "instruction of another type": (
        per_pixel('asm volatile("add.f16x2 %0, %0, %0;" : "+r"(v));  // here\nout[i] = v;'),
        "add.f16x2",
    ),
    "broken asm": (per_pixel('asm volatile("mov.u32 %0 %0;" : "+r"(v));  // here\nout[i] = v;'), "asm()"),
    "asm that leaves its function": (
        per_pixel('asm volatile("} .local .b8 big[99999]; .func z() {");  // here'),
        "asm()",
    ),
    "shuffle from an old book": (in_blocks("out[i] = __shfl_down(v, 1);  // here"), "__shfl_down_sync("),
    "template without a launch": ("template <int N> __global__ void k(char* out) {}  // here", "k<16><<<"),
    "texture": (
        per_pixel("out[i] = tex2D<unsigned char>((cudaTextureObject_t)width, x, y);  // here"),
        "not as a texture",
    ),
    "recursion": (
        per_pixel(
            "out[i] = f(v);", "__device__ int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }  // here"
        ),
        "as a loop",
    ),
    "function pointer": (
        per_pixel(
            "int (*f)(int) = v ? a : b; out[i] = f(x);  // here",
            "__device__ int a(int n) { return n; }\n__device__ int b(int n) { return -n; }",
        ),
        "function pointer",
    ),
    "malloc": (per_pixel("int* p = (int*)malloc(4); *p = v; out[i] = *p; free(p);  // here"), "no malloc"),
    "no kernel": ("// here\n", "there is no kernel"),
    "two kernels": (COPY + "__global__ void other() {}  // here", "//@ launch"),
    "unknown parameter": ("__global__ void k(unsigned char* out, int gain) {}  // here", "for gain?"),
    "float pointer": (
        "__global__ void k(const float* in, float* out) { *out = *in; }  // here",
        "add 'float'",
    ),
    "too few arguments": ("//@ launch k<<<1, 1>>>(out)  // here" + FILL, "do not fit"),
    "swapped arguments": ("//@ launch k<<<1, 1>>>(width, out)  // here" + FILL, "do not fit"),
    "unknown kernel": ("\n//@ launch blur<<<1, 1>>>(out, 1)  // here" + FILL, '"blur" is undefined'),
    "unknown name": ("\n//@ launch k<<<1, BLOCK>>>(out, 1)  // here" + FILL, '"BLOCK" is undefined'),
    "device function launched": ("\n//@ launch f<<<1, 1>>>()  // here\n__device__ void f() {}", "__global__"),
    "unknown line": ("\n//@ lunch k  // here" + FILL, "not 'lunch'"),
    "launch without a block": ("\n//@ launch k<<<1>>>(out, 1)  // here" + FILL, "write this line as"),
    "slider out of range": ("\n//@ slider n = 9 in 1..5  // here" + FILL, "1..5"),
    "unknown twin": ("\n//@ compare blurr  // here" + COPY, "'blurr'"),
    "twin's wrong value": ("\n//@ compare blur --size 4  // here" + COPY, "size"),
    "empty grid": ("\n//@ launch k<<<width / 256, 256>>>(out, 1)  // here" + FILL, "the grid's width is 0"),
    "large block": ("\n//@ launch k<<<1, dim3(64, 32)>>>(out, 1)  // here" + FILL, "2048 threads"),
    "large grid": (
        "\n//@ launch k<<<dim3(60000, 60000), 1024>>>(out, 1)  // here" + FILL,
        "counted in threads",
    ),
    "large buffer": ("\n//@ buffer float b[1 << 30]  // here" + COPY, "the count of b"),
    "large buffers": (
        "// here\n//@ buffer float a[1 << 27]\n//@ buffer float b[1 << 27]" + COPY,
        "the limit is 1024 MB",
    ),
    "large output": ("\n//@ output [1 << 20, 1]  // here" + COPY, "the output's width"),
    "large tile": (
        in_blocks("__shared__ int s[20000]; s[t] = v; __syncthreads(); out[i] = s[v];  // here"),
        "48 KB",
    ),
    "large dynamic tile": ("\n//@ launch k<<<1, 1, 50000>>>(out, 1)  // here" + FILL, "shared bytes"),
    "large constants": ("// here\n__constant__ int table[20000];" + per_pixel("out[i] = table[v];"), "64 KB"),
    "large local array": (
        "__global__ void k(unsigned char* out, int w) { int a[9000]; a[w] = 1; *out = a[*out]; }  // here",
        "32 KB",
    ),
    "many lines": ("// here" + "\n" * 10_001 + COPY, "10000 lines"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_line_and_says_what_to_do(tmp_path, name):
    source, words = REFUSED[name]
    outcome = run_source(tmp_path, source)
    assert outcome.status == 1 and outcome.values is None and outcome.report, outcome.stderr
    error = next(each for each in outcome.report["findings"] if each["severity"] == "error")
    assert set(error["lines"]) == marked_lines(source, "here") and words in error["message"], error
    assert f"k.cu:{error['lines'][0]}: error: " in outcome.stderr and "ks_" not in outcome.stderr


def test_a_whole_program_is_told_to_lose_its_host_code():
    assert "remove main()" in run("kernel", DATA / "kernels/hard/host_code.cu", status=1).stderr


def test_a_file_past_the_limit_is_not_read(tmp_path):
    assert "256 KB" in run_source(tmp_path, COPY + " " * 300_000).stderr


def test_printf_is_cut_and_cannot_drive_the_terminal(tmp_path):
    printed = run_source(tmp_path, per_pixel(r'out[i] = v; printf("\033[2J%60d\n", i);')).report["printed"]
    assert printed.endswith("(printf is cut at 64 KB)\n") and len(printed) < 66_000
    assert "\033" not in run("kernel", tmp_path / "k.cu", "--image-size", "4x4").stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_files_from_windows_keep_their_lines(tmp_path, encoding):
    source = "//@ slider n = N in 1..9\n//@ launch k<<<1, 32>>>(out, n)\n"
    source += "#define N 7\n#define TWICE(a) \\\n  (2 * (a))\n// café\n"
    source += "__global__ void k(unsigned char* out, int n) {\nout[threadIdx.x - 1] = TWICE(n);\n}"
    outcome = run_source(tmp_path, source.replace("\n", "\r\n").encode(encoding))
    assert outcome.findings("error") == {"out-of-bounds": {8}} and outcome.values[0, 0] == 14


def test_lines_and_host_code_in_comments_do_not_count(tmp_path):
    source = (
        '/*\n//@ output rgb\nint main() {}\n*/\n// k<<<1, 1>>>();\n__device__ char text[] = "main()";' + COPY
    )
    assert_array_equal(run_source(tmp_path, source).values, WHOLE)


def test_sliders_are_set_and_reach_the_twin(tmp_path):
    file = Path(shutil.copy(DATA / "kernels/blur3.cu", tmp_path))
    file.write_text(
        "//@ slider size = 3 in 3..9 step 2\n" + file.read_text().replace("--size 3", "--size size")
    )
    assert run_file(file, ODD).report["compare"]["differing"] == 0
    other = run_file(file, ODD, "--set", "size=5")
    assert other.status == 1 and other.report["compare"]["differing"] > 0 and "--size 5" in other.stderr
    assert "it has size" in refusal("kernel", file, "--set", "side=5", status=2)
    assert "size" in refusal("kernel", file, "--set", "size=11", status=2)


def test_a_float_picture_is_rounded_and_kept_within_range(tmp_path):
    (tmp_path / "k.cu").write_text(per_pixel("out[i] = x == 0 ? NAN : x * 100.3f - 200;", out="float"))
    result = run("kernel", tmp_path / "k.cu", "--image-size", "6x1", "-o", tmp_path / "out.png")
    assert read_picture(tmp_path / "out.png").tolist() == [[0, 0, 1, 101, 201, 255]]
    assert (
        "Guessed: //@ launch k<<<cover(width, height), dim3(16, 16)>>>(in, out, width, height)"
        in result.stdout
    )


def test_headers_in_and_below_the_folder_are_read_and_their_faults_shown_at_the_call(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/sizes.h").write_text("#pragma once\n#define STEP 1\n")
    (tmp_path / "lib/next.cuh").write_text(
        '#pragma once\n#include "sizes.h"\n__device__ int next(const unsigned char* p) {\n'
        "return p[STEP];\n}\n"
    )
    source = per_pixel("out[i] = next(in + i);  // here", '#include "lib/next.cuh"\n#include "lib/next.cuh"')
    outcome = run_source(tmp_path, source)
    assert outcome.findings("error") == {"out-of-bounds": marked_lines(source, "here")}
    assert_array_equal(outcome.values.ravel()[:-1], WHOLE.ravel()[1:])
    (tmp_path / "lib/next.cuh").write_text("\nnonsense;\n")
    assert "k.cu:2: error: in lib/next.cuh, line 2" in run_source(tmp_path, source).stderr


@pytest.mark.parametrize(
    "lines",
    [
        '#include "OUTSIDE"',
        "#include <OUTSIDE>",
        '#include "../outside.h"',
        pytest.param('#include "link.h"', marks=not_on_windows("symbolic links")),
        pytest.param('#include "up/outside.h"', marks=not_on_windows("symbolic links")),
        '#define NAME "OUTSIDE"\n#include NAME',
        '#include "inner.h"',
        '#line 1 "OUTSIDE"\nnonsense;',
        '#if __has_include("OUTSIDE")\n#error private_words\n#endif\nnonsense;',
    ],
)
def test_no_file_outside_the_folder_is_read(tmp_path, lines):
    outside, folder = tmp_path / "outside.h", tmp_path / "work"
    outside.write_text("#error private_words\n")
    folder.mkdir()
    (folder / "link.h").symlink_to(outside)
    (folder / "up").symlink_to(tmp_path)
    (folder / "inner.h").write_text('#include "../outside.h"\n')
    outcome = run_source(folder, lines.replace("OUTSIDE", str(outside)) + COPY, cwd=folder)
    assert outcome.findings("error").keys() == {"compile-error"}
    assert "private_words" not in outcome.stderr + str(outcome.report)


def test_a_missing_compiler_is_named(tmp_path):
    without = {**os.environ, "KERNELSCOPE_NVRTC": str(tmp_path)}
    assert "scripts/install-nvrtc" in refusal("kernel", DATA / "kernels/blur3.cu", status=1, env=without)
    (tmp_path / ("nvrtc64_130_0.dll" if ON_WINDOWS else "libnvrtc.so.13")).write_text("no library")
    assert "cannot be loaded" in refusal("kernel", DATA / "kernels/blur3.cu", status=1, env=without)


@not_on_windows("signals")
def test_a_killed_compiler_is_not_blamed_on_the_file(tmp_path):
    doublings = "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(18))
    (tmp_path / "k.cu").write_text(
        per_pixel("M18 out[i] = v;", "#define M0 v = v * v + in[v & 7];\n" + doublings)
    )
    with subprocess.Popen(
        [PROGRAM, "kernel", tmp_path / "k.cu"], stderr=subprocess.PIPE, text=True
    ) as program:
        while program.poll() is None:
            time.sleep(0.3)
            for children in Path(f"/proc/{program.pid}/task").glob("*/children"):
                with contextlib.suppress(OSError):
                    for helper in children.read_text().split():
                        os.kill(int(helper), signal.SIGKILL)
        message = program.stderr.read()
    assert program.returncode == 1 and "was killed; try again" in message, message


def test_an_illegal_address_on_the_gpu_is_told_and_the_next_run_works(tmp_path):
    require("cuda-global")
    outcome = run_source(tmp_path, per_pixel("out[i + (1LL << 38)] = v;"), WHOLE, "--on", "gpu")
    assert outcome.status == 1 and "on the GPU: an illegal" in outcome.stderr
    assert_array_equal(run_source(tmp_path, COPY, WHOLE, "--on", "gpu").values, WHOLE)
