"""Writes users' CUDA files, and runs them with the `kernel` command."""

import json
import subprocess
from dataclasses import dataclass

import numpy as np
from program import PROGRAM, noise, write_picture

ODD = noise(37, 53)  # no block divides it
WHOLE = noise(32, 64, seed=1)  # eight blocks of 256 threads
COLOUR = noise(21, 35, 3, seed=2)


def per_pixel(body, top="", out="unsigned char"):
    """A kernel with the guessed launch. `body` has x, y, the pixel's index i and its value v."""
    return f"""{"//@ output float" if out == "float" else ""}
{top}
__global__ void k(const unsigned char* in, {out}* out, int width, int height) {{
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int i = y * width + x, v = in[i];
  {body}
}}
"""


def in_blocks(body, top="", shared_bytes=0):
    """Blocks of 256 threads, for WHOLE. `body` has t, lane, i, v, and 256 zeros of global memory."""
    return f"""//@ output float = 0
//@ buffer int words[256] = 0
//@ launch k<<<cover(width * height), 256, {shared_bytes}>>>(in, out, words)
#define ALL 0xffffffffu
{top}
__global__ void k(const unsigned char* in, float* out, int* words) {{
  const int t = threadIdx.x, lane = t % warpSize, i = blockIdx.x * blockDim.x + t;
  int v = in[i];
  {body}
}}
"""


@dataclass
class Outcome:
    status: int
    report: dict | None
    stderr: str
    values: np.ndarray | None

    def findings(self, *severities):
        """The lines of each kind. The compiler's warnings are left out."""
        assert self.report, self.stderr
        lines = {}
        for each in self.report["findings"]:
            if each["severity"] in severities and each["kind"] != "compiler-warning":
                lines.setdefault(each["kind"], set()).update(each["lines"])
        return lines


def run_file(file, picture, *flags, **options):
    """`picture` is an array or a file."""
    output = file.with_suffix(".npy")
    output.unlink(missing_ok=True)
    if isinstance(picture, np.ndarray):
        picture = write_picture(file.with_name("in.png"), picture)
    command = [PROGRAM, "kernel", file, picture, "-o", output, "--json", *map(str, flags)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode in (0, 1, 2), done.stderr
    report = json.loads(done.stdout) if done.stdout else None
    return Outcome(done.returncode, report, done.stderr, np.load(output) if output.exists() else None)


def run_source(folder, source, picture=WHOLE, *flags, **options):
    (folder / "k.cu").write_bytes(source if isinstance(source, bytes) else source.encode())
    return run_file(folder / "k.cu", picture, *flags, **options)


def marked_lines(source, mark):
    """The lines whose last comment holds that word."""
    lines = enumerate(source.splitlines(), 1)
    return {number for number, line in lines if "// " in line and mark in line.rpartition("// ")[2].split()}
