"""Faulty and slow kernels. A comment names the kinds of finding that its line must have."""

import json
import shutil

import pytest
from cuda_files import ODD, WHOLE, in_blocks, marked_lines, per_pixel, run_file, run_source
from program import DATA, ON_WINDOWS, SAMPLES

ERRORS = [
    "out-of-bounds",
    "misaligned",
    "shared-race",
    "global-race",
    "divergent-barrier",
    "skipped-barrier",
    "uninitialised-read",
    "endless-loop",
    "failed-assertion",
]
NOTES = ["same-value-write", "warp-synchronous", "unwritten-output"]
SLOW = ["uncoalesced", "bank-conflict", "atomic-contention", "divergence"]

# Each has the words that its message must hold.
FAULTY = {
    "row above": (per_pixel("out[i] = v - in[i - width];  // out-of-bounds"), "in[-64], which lies above"),
    "unsigned index below 0": (per_pixel("out[i] = in[i - 1u];  // out-of-bounds"), "in[4294967295]"),
    "write past the end": (
        per_pixel("out[i] = 0;\nif (i == 0) out[width * height] = 1;  // out-of-bounds"),
        "writes out[2048]",
    ),
    "no room for the halo": (
        in_blocks(
            "__shared__ float a[16][16], b[256]; b[t] = 0;\na[t / 16 + 1][t % 16] = v;  // out-of-bounds"
        ),
        "a[16][0], which lies outside a[16][16]",
    ),
    "dynamic shared memory counted in elements": (
        in_blocks("extern __shared__ int s[];\ns[t] = v;  // out-of-bounds", shared_bytes=256),
        "s[64]",
    ),
    "dynamic shared memory without a size": (
        in_blocks("extern __shared__ int s[];\ns[t] = v;  // out-of-bounds"),
        "third value",
    ),
    "constant table": (
        per_pixel("out[i] = table[v / 63];  // out-of-bounds", "__constant__ int table[4] = {1, 2, 3, 4};"),
        "table[4]",
    ),
    "local array, in a function": (
        per_pixel(
            "int a[4], b[4] = {}; fill(a, 4); out[i] = a[1] + b[v & 3];",
            "__device__ void fill(int* p, int n) {\n"
            "for (int j = 0; j <= n; ++j) p[j] = j;  // out-of-bounds\n}",
        ),
        "a[4]",
    ),
    "atomic past the bins": (
        in_blocks("atomicAdd(&words[v + 1], 1);  // out-of-bounds"),
        "atomically changes words[256]",
    ),
    "null pointer": (
        in_blocks("int* p = t > 999 ? words : nullptr;\nout[i] = p[1];  // out-of-bounds"),
        "in no array",
    ),
    "word at an odd byte": (
        in_blocks("if (t == 1) out[i] = *(const int*)(in + i);  // misaligned"),
        "4 bytes at in[1]",
    ),
    "vector in shared memory": (
        in_blocks(
            "__shared__ __align__(16) float s[260];\n"
            "if (t == 2) *(float4*)&s[t] = make_float4(v, v, v, v);  // misaligned\n"
            "__syncthreads(); if (t == 0) out[i] = s[2 + v % 4];"
        ),
        "16 bytes at s[2]",
    ),
    "vector that is stored at an odd byte": (
        per_pixel("if (i == 1) *(uchar4*)(out + i) = make_uchar4(v, x, y, 4);  // misaligned"),
        "writes 4 bytes at out[1]",
    ),
    "no barrier after the fill": (
        in_blocks("__shared__ int s[256];\ns[t] = v;  // shared-race\nout[i] = s[255 - t];  // shared-race"),
        "__syncthreads()",
    ),
    "no barrier before the next fill": (
        in_blocks("""__shared__ int s[256];
        for (int n = 0; n < 2; ++n) {
          s[t] = v;  // shared-race
          __syncthreads();
          v += s[t ^ 32];  // shared-race
        }
        out[i] = v;"""),
        "s[",
    ),
    "scan in place": (
        in_blocks(
            "__shared__ int s[256]; s[t] = v;\nfor (int by = 1; by < 256; by *= 2) { __syncthreads();\n"
            "if (t >= by) s[t] += s[t - by]; }  // shared-race"
        ),
        "s[",
    ),
    "lockstep without volatile": (
        in_blocks("__shared__ int s[256];\ns[t] = v;  // shared-race\nout[i] = s[t ^ 1];  // shared-race"),
        "s[",
    ),
    "__syncwarp between warps": (
        in_blocks(
            "__shared__ int s[256];\ns[t] = v;  // shared-race\n__syncwarp();\n"
            "out[i] = s[t ^ 32];  // shared-race"
        ),
        "s[",
    ),
    "__syncwarp of the other half": (
        in_blocks(
            "__shared__ int s[256];\ns[t] = v;  // shared-race\n"
            "__syncwarp(lane < 16 ? 0xffff : 0xffff0000);\nout[i] = s[t ^ 16];  // shared-race"
        ),
        "s[",
    ),
    "bins cleared with no barrier": (
        in_blocks("__shared__ int s[256];\ns[t] = 0;  // shared-race\natomicAdd(&s[v], 1);  // shared-race"),
        "atomically changes",
    ),
    "the last thread reads a sum too early": (
        in_blocks("""__shared__ int sum; if (t == 0) sum = 0; __syncthreads();
        atomicAdd(&sum, v);  // shared-race
        if (t == 255) out[i] = sum;  // shared-race"""),
        "reads sum",
    ),
    "bytes of one word": (
        in_blocks(
            "__shared__ int s[64];\n((char*)s)[t] = v;  // shared-race\nout[i] = s[t / 4];  // shared-race"
        ),
        "s[",
    ),
    "histogram without atomics": (in_blocks("words[v]++;  // global-race"), "atomicAdd"),
    "every block writes one element": (
        in_blocks("if (t == 0) out[0] = blockIdx.x;  // global-race"),
        "of block",
    ),
    "a barrier does not order blocks": (
        in_blocks(
            "if (t == 0) words[blockIdx.x] = v;  // global-race\n__syncthreads();\n"
            "out[i] = words[0];  // global-race"
        ),
        "two launches",
    ),
    "last block without a fence": (
        in_blocks("""if (t > 0) return;
        words[1 + blockIdx.x] = v;  // global-race
        if (atomicAdd(words, 1) == gridDim.x - 1)
          out[0] = words[1];  // global-race"""),
        "words[1]",
    ),
    "device variable": (in_blocks("if (v > most) most = v;  // global-race", "__device__ int most;"), "most"),
    "barrier in both branches": (
        in_blocks(
            "if (t < 100)\n__syncthreads();  // divergent-barrier\nelse\n"
            "__syncthreads();  // divergent-barrier"
        ),
        "waits at another",
    ),
    "barrier in a branch": (
        in_blocks("if (t < 64)\n__syncthreads();  // skipped-barrier\nout[i] = v;"),
        "192 of the 256",
    ),
    "barrier in a loop of uneven length": (
        in_blocks("for (int j = t; j < 300; j += 256)\n__syncthreads();  // skipped-barrier"),
        "212 of the 256",
    ),
    "sum that starts from nothing": (
        per_pixel(
            "int sum;\nfor (int j = 0; j < 3; ++j)\nsum += in[j];  // uninitialised-read\nout[i] = sum;"
        ),
        "int sum = 0",
    ),
    "variable set in one branch": (
        per_pixel("int level; if (v > 9) level = 255;\nout[i] = level;  // uninitialised-read"),
        "no value yet",
    ),
    "local bins": (
        per_pixel("int bins[8];\nbins[v % 8]++;  // uninitialised-read\nout[i] = bins[v % 8];"),
        "bins[",
    ),
    "shared bins": (
        in_blocks("__shared__ int bins[256];\natomicAdd(&bins[v], 1);  // uninitialised-read"),
        "bins[",
    ),
    "half a tile decides a branch": (
        in_blocks(
            "__shared__ int s[256]; if (t < 128) s[t] = v; __syncthreads();\n"
            "int seen = s[t];  // uninitialised-read\nif (seen > 5) out[i] = 1;"
        ),
        "s[128]",
    ),
    "unset value through a shuffle": (
        in_blocks(
            "__shared__ int s[32]; if (t < 8) s[t] = v; __syncthreads();\n"
            "v = s[lane];  // uninitialised-read\nv += __shfl_down_sync(ALL, v, 16); if (t == 0) out[i] = v;"
        ),
        "s[16]",
    ),
    "unset member of a copied struct": (
        in_blocks(
            "__shared__ Cell a[256]; a[t].level = v;\nCell own = a[t];  // uninitialised-read\n"
            "out[i] = own.level * own.weight;",
            "struct Cell { unsigned char level; float weight; };",
        ),
        "a[0]",
    ),
    "output that is added to": (per_pixel("out[i] += v;  // uninitialised-read"), "out[0]"),
    "loop without a step": (
        per_pixel("int sum = 0;\nfor (int j = 0; j < v; sum++) {}  // endless-loop\nout[i] = sum;"),
        "still in this loop",
    ),
    "byte that never reaches 256": (
        per_pixel(
            "for (int n = 0; n < 2; ++n)\nfor (unsigned char j = 0; j < 256; ++j) out[i] = j; "
            " // endless-loop"
        ),
        "still in this loop",
    ),
    "flag that nobody sets": (
        in_blocks("if (t == 0) while (atomicAdd(words, 0) == 0) {}  // endless-loop"),
        "still in this loop",
    ),
    "block that waits for one that has left": (
        in_blocks("if (i == 0) while (*(volatile int*)words == 0) {}  // endless-loop"),
        "still in this loop",
    ),
    "assertion": (
        per_pixel("out[i] = v;\nassert(x != 20 || y != 3);  // failed-assertion"),
        "hread (4, 3) of block (1, 0)",
    ),
    "flag set by all": (in_blocks("if (v > 9) words[0] = 1;  // same-value-write"), "no harm"),
    "lockstep through volatile": (
        in_blocks(
            "__shared__ volatile int s[256];\ns[t] = v;  // warp-synchronous\n"
            "out[i] = s[t ^ 1];  // warp-synchronous"
        ),
        "__syncwarp()",
    ),
    "too few blocks": (
        "//@ launch k<<<3, 256>>>(out)  // unwritten-output\n"
        "__global__ void k(unsigned char* out) { out[blockIdx.x * 256 + threadIdx.x] = 1; }",
        "1280 of the 2048",
    ),
}

# The line that is marked "cost" has that kind of access, with that mean.
COSTS = {
    "bytes side by side": ("out[i] = v +\nin[i ^ 32];  // cost", "global", "load", 1),
    "floats side by side": ("out[i] = v;  // cost", "global", "store", 4),
    "floats off by one": ("if (i < 1024) out[i + 1] = v;  // cost", "global", "store", 5),
    "every second float": ("if (i < 1024) out[2 * i] = v;  // cost", "global", "store", 8),
    "every fourth float": ("if (i < 512) out[4 * i] = v;  // cost uncoalesced", "global", "store", 16),
    "a column of bytes": ("out[i] = in[lane * 64 + i / 32];  // cost uncoalesced", "global", "load", 32),
    "vectors side by side": (
        "if (i < 512) ((float4*)out)[i] = make_float4(v, 0, 0, 0);  // cost",
        "global",
        "store",
        16,
    ),
    "one word for all": ("out[i] = words[blockIdx.x];  // cost", "global", "load", 1),
    "a word for each bank": ("out[i] = s[(t * 33) % 1024];  // cost", "shared", "load", 1),
    "broadcast": ("out[i] = s[t / 8 * 33];  // cost", "shared", "load", 1),
    "bytes of the same words": ("out[i] = ((unsigned char*)s)[t];  // cost", "shared", "load", 1),
    "doubles side by side": ("out[i] = ((double*)s)[t];  // cost", "shared", "load", 1),
    "every second word": ("out[i] = s[2 * t];  // cost", "shared", "load", 2),
    "every fourth word": ("out[i] = s[4 * t];  // cost bank-conflict", "shared", "load", 4),
    "a column of words": ("out[i] = s[lane * 32 + t / 32];  // cost bank-conflict", "shared", "load", 32),
    "two lanes on a counter": ("atomicAdd(&words[t / 2], v);  // cost", "global", "atomic", 2),
    "four lanes on a counter": (
        "atomicAdd(&words[t / 4], v);  // cost atomic-contention",
        "global",
        "atomic",
        4,
    ),
    "a shared counter": (
        "atomicAdd(&s[t / 32], v); __syncthreads(); out[i] = s[t];  // cost",
        "shared",
        "atomic",
        32,
    ),
}
TILE = (
    "__shared__ __align__(8) int s[1056];\nfor (int j = 0; j < 4; ++j) s[j * 256 + t] = v;\n"
    "__syncthreads();\n"
)


def marks(source, kinds):
    return {kind: lines for kind in kinds if (lines := marked_lines(source, kind))}


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_is_found_on_its_lines_and_nothing_else_is(tmp_path, name):
    source, words = FAULTY[name]
    outcome = run_source(tmp_path, source)
    assert outcome.findings("error") == marks(source, ERRORS), outcome.stderr
    assert outcome.status == bool(marks(source, ERRORS))
    if outcome.status == 0:
        assert outcome.findings("note") == marks(source, NOTES)
    assert words in outcome.stderr


@pytest.mark.parametrize("name", COSTS)
def test_costs_are_those_of_first_principles(tmp_path, name):
    body, space, access, expected = COSTS[name]
    source = in_blocks(TILE + body)
    outcome = run_source(tmp_path, source)
    (line,) = marked_lines(source, "cost")
    if ON_WINDOWS and name == "bytes side by side":
        line -= 1  # NVRTC there gives all of a statement to its first line
    (row,) = (
        row
        for row in outcome.report["accesses"]
        if (row["line"], row["space"], row["access"]) == (line, space, access)
    )
    measure = "sectors_per_request" if space == "global" else "bank_conflict_degree"
    assert row["lanes_per_address" if access == "atomic" else measure] == expected
    assert outcome.findings("slow", "error") == marks(source, SLOW)


@pytest.mark.parametrize(("condition", "splits"), [("lane < 8", True), ("t < 64", False)])
def test_only_a_branch_within_warps_diverges(tmp_path, condition, splits):
    source = in_blocks(
        f"if ({condition})  // divergence\nfor (int j = 0; j < 200; ++j) v = v * v % 251 + j;\nout[i] = v;"
    )
    assert run_source(tmp_path, source).findings("slow") == (marks(source, SLOW) if splits else {})


def test_a_faulty_read_gives_0_and_a_faulty_write_is_dropped(tmp_path):
    values = run_source(tmp_path, per_pixel("out[i + 1] = in[i + 2] + 1;", "//@ output = 0")).values.ravel()
    assert list(values) == [0, *(WHOLE.ravel()[2:] + 1), 1]


@pytest.mark.parametrize(
    "source",
    [
        per_pixel("out[i] = in[i + 9 * width] + in[i - 1];"),
        per_pixel("out[i / 3] = v; if (x > 20) out[i / 2] += 1;"),
        per_pixel(
            '__shared__ int s[256]; s[v] = x; int u; if (v & 1) u = s[x]; out[i] = u; printf("%d ", i);'
        ),
        per_pixel(
            "out[i] = atomicAdd(&count, 1); atomicAdd(&sum, v * 0.1f);",
            "__device__ int count; __device__ float sum;",
        ),
        per_pixel('out[i] = in[i + 99]; printf("%d ", i); assert(i != 700 && i != 1500);'),
    ],
    ids=["bounds", "global race", "shared race", "order of atomics", "stopped"],
)
def test_the_outcome_is_the_same_on_any_number_of_threads(tmp_path, source):
    outcomes = [run_source(tmp_path, source, ODD, "--threads", threads) for threads in (1, 2, 7, 7)]
    assert outcomes[0].report["findings"]
    assert (
        len({(json.dumps(each.report), each.values is None or each.values.tobytes()) for each in outcomes})
        == 1
    )


def listed_kernels():
    for listing in sorted((DATA / "kernels").rglob("expected.json")):
        for case in json.loads(listing.read_text())["kernels"]:
            yield pytest.param(listing.parent, case, id=case["file"])


@pytest.mark.parametrize(("folder", "case"), listed_kernels())
def test_the_listed_kernels_have_their_findings(tmp_path, folder, case):
    shutil.copy(folder / case["file"], tmp_path)
    outcome = run_file(tmp_path / case["file"], SAMPLES / case["picture"])
    found = outcome.findings("error", "slow")
    assert found.keys() <= {case["finding"], *case["also_allowed"]}
    if case["finding"]:
        assert {"all": all, "any": any}[case["match"]](
            line in found[case["finding"]] for line in case["lines"]
        )
    if case["equals"]:
        assert outcome.report["compare"] == {"differing": 0, "largest": 0}
    for right in case["metrics"]:
        assert right in [{key: row.get(key) for key in right} for row in outcome.report["accesses"]]
