#!/usr/bin/python3
"""Holds the simulator against a GPU: whole kernels, each form of PTX, and costs against Nsight Compute.

It exits with 1 if a kernel's or a form's values differ. Costs are only reported, since they are a model.
"""

import argparse
import csv
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
Report = dict[str, Any]

CASES = 4096  # sets of operands for each form
FORMS_PER_KERNEL = 48
KERNEL_ROUNDING = 1e-3  # for a float of a whole kernel, on a scale of 0 to 255
COST_TOLERANCE = 0.02
SECONDS = 225  # after which no more profiling starts
WHOLE = ["u16", "u32", "u64", "s16", "s32", "s64"]
ROUNDINGS = ["rn", "rz", "rm", "rp"]
# The table of operands has three columns of each kind. "n" is a count of bits.
KINDS = ["16", "32", "64", "f32", "f64", "n"]
# For each space and access: Nsight Compute's counters of the cost and of the requests, and our name for it.
COUNTERS = {
    (space, access): (cost.format(op), requests.format(op), name)
    for access, op in (("load", "ld"), ("store", "st"))
    for space, cost, requests, name in (
        (
            "global",
            "l1tex__t_sectors_pipe_lsu_mem_global_op_{}.sum",
            "l1tex__t_requests_pipe_lsu_mem_global_op_{}.sum",
            "sectors_per_request",
        ),
        (
            "shared",
            "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_{}.sum",
            "smsp__inst_executed_op_shared_{}.sum",
            "bank_conflict_degree",
        ),
    )
}


@dataclass(frozen=True)
class Form:
    """In `code`, %0 is the result, and the operands follow. p and q are predicates, and t has 32 bits."""

    name: str
    result: str
    operands: tuple[str, ...]
    code: str
    relative: float = 0
    absolute: float = 0
    domain: Callable[[list[Array]], Array] | None = None  # the cases that are judged


def form(name: str, result: str, *operands: str, code: str = "") -> Form:
    places = ", ".join(f"%{place}" for place in range(len(operands) + 1))
    return Form(name, result, operands, code or f"{name} {places};")


def predicate(name: str, *operands: str, code: str = "") -> Form:
    places = ", ".join(f"%{place + 1}" for place in range(len(operands)))
    return form(name, "u32", *operands, code=(code or f"{name} p, {places};") + " selp.u32 %0, 1, 0, p;")


def bits_of(kind: str) -> int:
    """Of the register that holds it."""
    return 32 if kind == "n" else max(int(kind[1:]), 16)


def whole_forms() -> Iterator[Form]:
    for t in WHOLE:
        for name in ("add", "sub", "mul.lo", "mul.hi", "min", "max"):
            yield form(f"{name}.{t}", t, t, t)
        for name in ("mad.lo", "mad.hi", "sad"):
            yield form(f"{name}.{t}", t, t, t, t)
        for name in ("div", "rem"):  # PTX leaves the result of a division by 0 open
            yield replace(form(f"{name}.{t}", t, t, t), domain=lambda given: given[1] != 0)
        yield form(f"shr.{t}", t, t, "n")
        if t[0] == "s":
            yield from (form(f"{name}.{t}", t, t) for name in ("abs", "neg"))
        if bits_of(t) < 64:
            wide = f"{t[0]}{2 * bits_of(t)}"
            yield form(f"mul.wide.{t}", wide, t, t)
            yield form(f"mad.wide.{t}", wide, t, t, wide)
        if bits_of(t) > 16:
            yield from (form(f"{name}.{t}", "u32", t) for name in ("bfind", "bfind.shiftamt"))
            yield form(f"bfe.{t}", t, t, "n", "n")
            for first, second in (("add", "addc"), ("sub", "subc"), ("mad.lo", "madc.hi")):
                more = ", %3" if first == "mad.lo" else ""
                code = f"{first}.cc.{t} %0, %1, %2{more}; {second}.cc.{t} %0, %3, %1{more};"
                yield form(
                    f"{second}.{t}",
                    t,
                    t,
                    t,
                    t,
                    code=f"{code} addc.{t} %0, %0, 0;".replace("addc", "subc" if first == "sub" else "addc"),
                )
        for test in ["eq", "ne", "lt", "le", "gt", "ge"] + (["lo", "ls", "hi", "hs"] if t[0] == "u" else []):
            yield predicate(f"setp.{test}.{t}", t, t)
    yield from (form(f"{name}.sat.s32", "s32", "s32", "s32") for name in ("add", "sub"))
    yield form("mad.hi.sat.s32", "s32", "s32", "s32", "s32")
    for t, half in itertools.product(("u32", "s32"), ("lo", "hi")):
        yield form(f"mul24.{half}.{t}", t, t, t)
        yield form(f"mad24.{half}.{t}", t, t, t, t)


def bit_forms() -> Iterator[Form]:
    three = ["u32"] * 3
    for t in ("b16", "b32", "b64"):
        yield from (form(f"{name}.{t}", t, t, t) for name in ("and", "or", "xor"))
        yield form(f"not.{t}", t, t)
        yield form(f"shl.{t}", t, t, "n")
        yield form(f"selp.{t}", t, t, t, "n", code=f"setp.lt.u32 p, %3, 16; selp.{t} %0, %1, %2, p;")
    for t in ("b32", "b64"):
        yield from (form(f"{name}.{t}", "u32", t) for name in ("popc", "clz"))
        yield form(f"brev.{t}", t, t)
        yield form(f"bfi.{t}", t, t, t, "n", "n")
        half = f"b{bits_of(t) // 2}"
        yield form(f"mov.{t} (pack)", t, half, half, code=f"mov.{t} %0, {{%1, %2}};")
        yield form(f"mov.{t} (unpack)", half, t, code=f".reg .{half} low; mov.{t} {{low, %0}}, %1;")
    for table in (0x96, 0xE8, 0x1B):
        yield form(f"lop3.b32 {table:#x}", "u32", *three, code=f"lop3.b32 %0, %1, %2, %3, {table};")
    for way, limit in itertools.product("lr", ("wrap", "clamp")):
        yield form(f"shf.{way}.{limit}.b32", "u32", "u32", "u32", "n")
    for name in ("prmt.b32", "vabsdiff4.u32.u32.u32", "vabsdiff4.u32.u32.u32.add"):
        yield form(name, "u32", *three)
    for name, a, b in itertools.product(("dp4a", "dp2a.lo", "dp2a.hi"), ("u32", "s32"), ("u32", "s32")):
        yield form(f"{name}.{a}.{b}", "u32", *three)
    for name in ("and", "or", "xor"):
        start = "setp.lt.s32 q, %1, 0; "
        code = f"{start}setp.lt.s32 p, %2, 0; {name}.pred p, p, q; not.pred p, p;"
        yield predicate(f"{name}.pred", "s32", "s32", code=code)
        code = f"{start}setp.lt.{name}.s32 q|p, %2, %3, !q;"
        yield predicate(f"setp.lt.{name}.s32", "s32", "s32", "s32", code=code)
    for result, t in itertools.product(("u32", "f32"), ("s32", "f32", "f64")):
        yield form(f"set.le.{result}.{t}", result, t, t)


def real_forms() -> Iterator[Form]:
    for t, flush in (("f32", ""), ("f32", ".ftz"), ("f64", "")):
        counts = {"add": 2, "sub": 2, "mul": 2, "div": 2, "fma": 3, "mad": 3, "rcp": 1, "sqrt": 1}
        for (name, count), rounding in itertools.product(counts.items(), ROUNDINGS):
            yield form(f"{name}.{rounding}{flush}.{t}", t, *[t] * count)
        yield from (form(f"{name}{flush}.{t}", t, t) for name in ("abs", "neg"))
        yield from (form(f"{name}{flush}.{t}", t, t, t) for name in ("min", "max"))
        for test in ("eq", "ne", "lt", "le", "gt", "ge"):
            yield from (predicate(f"setp.{test}{nan}{flush}.{t}", t, t) for nan in ("", "u"))
        yield from (predicate(f"setp.{test}{flush}.{t}", t, t) for test in ("num", "nan"))
    for t in ("f32", "f64"):
        yield form(f"copysign.{t}", t, t, t)
        for test in ("finite", "infinite", "number", "notanumber", "normal", "subnormal"):
            yield predicate(f"testp.{test}.{t}", t)
    yield from (form(f"{name}.rn.sat.f32", "f32", "f32", "f32") for name in ("add", "sub", "mul"))
    yield form("fma.rn.sat.f32", "f32", "f32", "f32", "f32")


def approximate_forms() -> Iterator[Form]:
    """The tolerances are about twice the errors that the PTX manual allows."""

    def within(least: float, most: float) -> Callable[[list[Array]], Array]:
        return lambda given: (abs(given[-1]) >= least) & (abs(given[-1]) <= most)

    close = 2.0**-21
    for flush in ("", ".ftz"):
        for name in ("rcp", "sqrt", "rsqrt", "ex2", "lg2", "sin", "cos"):
            yield replace(
                form(f"{name}.approx{flush}.f32", "f32", "f32"),
                relative=close,
                absolute=2.0**-19 if name in ("lg2", "sin", "cos") else 2.0**-125,
                domain=within(0, np.pi) if name in ("sin", "cos") else None,
            )
        for name in ("approx", "full"):
            exact = form(f"div.{name}{flush}.f32", "f32", "f32", "f32")
            yield replace(exact, relative=close, absolute=2.0**-125, domain=within(2.0**-126, 2.0**126))
    yield replace(form("tanh.approx.f32", "f32", "f32"), relative=2.0**-10)
    for name in ("rcp.approx.ftz.f64", "rsqrt.approx.ftz.f64", "rsqrt.approx.f64"):
        yield replace(form(name, "f64", "f64"), relative=2.0**-18, domain=within(1e-300, 1e300))


def conversion_forms() -> Iterator[Form]:
    whole = ["u8", "s8", *WHOLE]
    for to, source in itertools.product(whole, whole):
        yield form(f"cvt.{to}.{source}", to, source)
        always_fits = int(to[1:]) > int(source[1:]) and (to[0] == "s" or source[0] == "u")
        if to != source and not always_fits:
            yield form(f"cvt.sat.{to}.{source}", to, source)
    for real, rounding in itertools.product(("f32", "f64"), ROUNDINGS):
        for t in whole:
            yield form(f"cvt.{rounding}i.{t}.{real}", t, real)
            yield form(f"cvt.{rounding}.{real}.{t}", real, t)
        yield form(f"cvt.{rounding}i.{real}.{real}", real, real)
    for rounding in ROUNDINGS:
        yield from (form(f"cvt.{rounding}{flush}.f32.f64", "f32", "f64") for flush in ("", ".ftz"))
        yield form(f"cvt.{rounding}i.ftz.s32.f32", "s32", "f32")
    yield from (form(f"cvt{flush}.f64.f32", "f64", "f32") for flush in ("", ".ftz"))
    yield from (form(f"cvt.{name}.f32.f32", "f32", "f32") for name in ("sat", "ftz"))


def memory_forms() -> Iterator[Form]:
    """GLOBAL and SHARED stand for the addresses of eight bytes that belong to the thread."""
    atomics: dict[str, tuple[str, ...]] = {
        "add": ("u32", "s32", "u64", "f32", "f64"),
        **dict.fromkeys(("min", "max"), ("u32", "s32", "u64", "s64")),
        **dict.fromkeys(("inc", "dec"), ("u32",)),
        **dict.fromkeys(("and", "or", "xor", "exch", "cas"), ("b32", "b64")),
    }
    for space in ("global", "shared"):
        place = f"[{space.upper()}]"
        for t in ("u8", "s8", "u16", "s16", "u32", "s32", "u64"):
            code = f"st.volatile.{space}.u64 {place}, %1; ld.volatile.{space}.{t} %0, {place};"
            yield form(f"ld.{space}.{t}", "u64", "u64", code=code)
        for operation, t in ((operation, t) for operation, types in atomics.items() for t in types):
            before, after = f"st.{space}.{t} {place}, %1;", f"ld.volatile.{space}.{t} %0, {place};"
            operands = "%2, %3" if operation == "cas" else "%2"
            name = f"{space}.{operation}.{t}"
            yield form(
                f"atom.{name}", t, t, t, t, code=f"{before} atom.{name} %0, {place}, {operands}; {after}"
            )
            if operation not in ("exch", "cas"):
                yield form(f"red.{name}", t, t, t, code=f"{before} red.{name} {place}, %2; {after}")


def collective_forms() -> Iterator[Form]:
    for mode, width in itertools.product(("up", "down", "bfly", "idx"), (2, 8, 32)):
        name = f"shfl.sync.{mode}.b32"
        bounds = (32 - width) << 8 | (0 if mode == "up" else 31)
        code = f"{name} t|p, %1, %2, {bounds}, -1; selp.u32 %0, 1, 0, p; add.u32 %0, %0, t;"
        yield form(f"{name} (width {width})", "u32", "u32", "n", code=code)
    start = "setp.ne.u32 q, %1, 7;"
    for mode in ("all", "any", "uni"):
        yield predicate(f"vote.sync.{mode}.pred", "n", code=f"{start} vote.sync.{mode}.pred p, q, -1;")
    yield form("vote.sync.ballot.b32", "u32", "n", code=f"{start} vote.sync.ballot.b32 %0, !q, -1;")
    for mode, t in itertools.product(("any", "all"), ("b32", "b64")):
        yield form(f"match.{mode}.sync.{t}", "u32", t, code=f"match.{mode}.sync.{t} %0, %1, -1;")
    yield form("bar.red.popc.u32", "u32", "n", code=f"{start} bar.red.popc.u32 %0, 0, q;")
    yield predicate("bar.red.and.pred", "n", code=f"{start} bar.red.and.pred p, 0, q;")
    yield predicate("bar.red.or.pred", "n", code=f"{start} bar.red.or.pred p, 0, !q;")
    yield form("activemask.b32", "u32", code="bar.warp.sync -1; activemask.b32 %0;")
    for name in ("laneid", *(f"lanemask_{which}" for which in ("eq", "lt", "le", "gt", "ge"))):
        yield form(f"%{name}", "u32", code=f"mov.u32 %0, %%{name};")


def all_forms() -> list[Form]:
    groups = (whole_forms, bit_forms, real_forms, approximate_forms, conversion_forms)
    return [each for group in (*groups, memory_forms, collective_forms) for each in group()]


def operand_columns(kind: str, random: np.random.Generator) -> Array:
    """Three columns of bits: every pair of edge values, then values of all sizes, then any bits."""
    if kind == "n":
        return random.integers(0, 70, (CASES, 3), dtype=np.uint64)
    bits = int(kind.lstrip("f"))
    values = random.integers(0, 2**bits, (CASES, 3), dtype=np.uint64)
    shape = (CASES // 2, 3)
    if kind[0] == "f":
        real, limits = f"f{bits // 8}", np.finfo(f"f{bits // 8}")
        sizes = [0, 0.5, 1, 1.5, 2.5, 127.5, 255.5, 32767.5, 65536, 2**31, 2**32, 2**63, 2**64, np.inf]
        sizes += [float(limits.max), float(limits.tiny), float(limits.smallest_subnormal)]
        edges = np.array([*sizes, *(-float(size) for size in sizes), np.nan], real).view(f"u{bits // 8}")
        ordinary = random.normal(size=shape) * 2.0 ** random.integers(-8, 12, shape)
        values[CASES // 2 :] = ordinary.astype(real).view(f"u{bits // 8}")
    else:
        powers = [2**power + step for power in (0, 7, 8, 15, 23, 31, 32, bits - 1) for step in (-1, 0)]
        edges = np.array(sorted({sign * each % 2**bits for each in powers for sign in (1, -1)}), np.uint64)
        values[CASES // 2 :] >>= random.integers(0, bits, shape, dtype=np.uint64)
    pairs = np.array(list(itertools.product(edges, edges)), np.uint64)
    values[: len(pairs)] = np.column_stack([pairs, random.choice(edges, len(pairs))])
    return values


def columns_of(each: Form) -> list[int]:
    kinds = [kind if kind in KINDS else str(bits_of(kind)) for kind in each.operands]
    return [3 * KINDS.index(kind) + kinds[:place].count(kind) for place, kind in enumerate(kinds)]


def kernel_of(forms: list[Form]) -> str:
    holders = {16: ("h", "uint16_t"), 32: ("r", "uint32_t"), 64: ("l", "uint64_t")}
    lines = [
        "#include <stdint.h>",
        f"//@ output grey [{8 * len(forms)}, {CASES}]",
        f"//@ launch forms<<<{CASES // 64}, 64>>>(in, out)",
        "__global__ void forms(const uint64_t* in, uint64_t* out) {",
        "  __shared__ uint64_t room[64];",
        f"  in += (blockIdx.x * 64 + threadIdx.x) * {3 * len(KINDS)};",
        f"  out += (blockIdx.x * 64 + threadIdx.x) * {len(forms)};",
    ]
    for place, each in enumerate(forms):
        inputs = [
            '"{}"(({})in[{}])'.format(*holders[bits_of(kind)], column)
            for kind, column in zip(each.operands, columns_of(each), strict=True)
        ]
        code = each.code.replace("GLOBAL", f"%{len(inputs) + 1}").replace("SHARED", f"%{len(inputs) + 1}")
        if "GLOBAL" in each.code:
            inputs.append(f'"l"(__cvta_generic_to_global(out + {place}))')
        if "SHARED" in each.code:
            inputs.append('"r"((uint32_t)__cvta_generic_to_shared(room + threadIdx.x))')
        letter, holder = holders[bits_of(each.result)]
        lines.append(
            f'  {{ {holder} r; asm volatile("{{ .reg .pred p, q; .reg .b32 t; {code} }}" : "={letter}"(r) : '
            f'{", ".join(inputs)} : "memory"); out[{place}] = r; }}'
        )
    return "\n".join([*lines, "}", ""])


def values_of(bits: Array, kind: str) -> Array:
    size = bits_of(kind) // 8
    return bits.astype(f"u{size}").view({"f": "f", "s": "i"}.get(kind[0], "u") + str(size))


def difference_in(each: Form, table: Array, ours: Array, theirs: Array) -> str:
    """Empty if the results agree."""
    given = [values_of(table[:, at], kind) for at, kind in zip(columns_of(each), each.operands, strict=True)]
    agrees = ours == theirs
    ours, theirs = values_of(ours, each.result), values_of(theirs, each.result)
    if each.result[0] == "f":
        agrees |= np.isnan(ours) & np.isnan(theirs)
    if each.relative:
        agrees |= np.isclose(ours.astype(float), theirs.astype(float), each.relative, each.absolute)
    if each.domain:
        agrees |= ~each.domain(given)
    wrong = np.flatnonzero(~agrees)
    examples = [
        f"({', '.join(str(column[case]) for column in given)}) gives {ours[case]}, not {theirs[case]}"
        for case in sorted({*wrong[:1], *wrong[-1:]})
    ]
    return f"{len(wrong)} of {CASES} cases: {'; '.join(examples)}" if len(wrong) else ""


def cost_kernels() -> dict[str, str]:
    """Each has one pattern of access, which the assembler cannot merge with another."""
    start = "//@ output grey float\n//@ input grey float\n//@ launch pattern<<<16, 256>>>(in, out)\n"
    start += "__global__ void pattern(const float* in, float* out) {\n  int t = threadIdx.x;\n"
    start += "  int i = blockIdx.x * 256 + t;\n"
    kernels = {f"offset_{by}": f"{start}  out[i + {by}] = in[i + {by}];\n}}\n" for by in (1, 8)}
    for step in (1, 2, 3, 4, 8, 16, 32, 33):
        kernels[f"global_stride_{step}"] = f"{start}  out[i * {step}] = in[i * {step}];\n}}\n"
        kernels[f"shared_stride_{step}"] = (
            f"{start}  __shared__ float tile[256 * {step}];\n  tile[t * {step}] = in[i];\n"
            f"  __syncthreads();\n  out[i] = tile[(255 - t) * {step}] + tile[t / 4 * {step}];\n}}\n"
        )
    return kernels


@dataclass
class Outcome:
    report: Report
    values: Array | None
    problem: str  # empty if it has run, and has no error


@dataclass
class Trial:
    program: Path
    other: str
    folder: Path
    pool: ThreadPoolExecutor
    deadline: float

    def run(self, kernel: Path, on: str, *picture: Path) -> Outcome:
        output = Path(tempfile.mkdtemp(dir=self.folder)) / "out.npy"
        command = [self.program, "kernel", kernel, *picture, "--on", on, "-o", output, "--json"]
        try:
            done = subprocess.run([*map(str, command), "--threads", "2"], capture_output=True, timeout=90)
        except subprocess.TimeoutExpired:
            return Outcome({}, None, "it takes too long")
        report = json.loads(done.stdout) if done.stdout.startswith(b"{") else {"findings": []}
        errors = [
            f"{one['kind']}: {one['message']}" for one in report["findings"] if one["severity"] == "error"
        ]
        if not output.exists():
            errors.append(done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "no output")
        return Outcome(report, np.load(output) if output.exists() else None, errors[0] if errors else "")

    def run_both(self, kernel: Path, *picture: Path) -> tuple[Outcome, Outcome | None]:
        """Only a kernel in which the simulator finds no error goes on."""
        ours = self.run(kernel, "simulator", *picture)
        return ours, None if ours.problem else self.run(kernel, self.other, *picture)

    def hold_kernels(self, kernels: list[Path]) -> tuple[dict[Path, Report], bool]:
        correct, exact, rounded = {}, 0, 0
        for kernel, (ours, theirs) in zip(kernels, self.pool.map(self.run_both, kernels), strict=True):
            if theirs is None or ours.values is None:
                continue
            correct[kernel] = ours.report
            if theirs.problem or theirs.values is None:
                print(f"  {kernel.name}: {theirs.problem}")
            elif ours.values.tobytes() == theirs.values.tobytes():
                exact += 1
            elif ours.values.dtype.kind == "f" and np.allclose(
                ours.values, theirs.values, 1e-5, KERNEL_ROUNDING, equal_nan=True
            ):
                rounded += 1
            else:
                gaps = abs(ours.values.astype(float) - theirs.values)
                print(f"  {kernel.name}: {np.count_nonzero(gaps)} values differ, by up to {gaps.max():g}")
        print(
            f"Kernels: of {len(correct)} without an error, {exact} give the same bytes and {rounded} the "
            f"same floats within {KERNEL_ROUNDING:g}; {len(kernels) - len(correct)} others were held back."
        )
        return correct, exact + rounded == len(correct)

    def hold_forms(self) -> bool:
        random = np.random.default_rng(1)
        table = np.hstack([operand_columns(kind, random) for kind in KINDS])
        picture = self.folder / "operands.pgm"
        picture.write_bytes(f"P5 {table[0].nbytes} {CASES} 255\n".encode() + table.tobytes())
        forms = all_forms()

        def differences(first: int) -> list[str]:
            batch = forms[first : first + FORMS_PER_KERNEL]
            kernel = self.folder / f"forms_{first}.cu"
            kernel.write_text(kernel_of(batch))
            ours, theirs = self.run_both(kernel, picture)
            if theirs is None or theirs.problem or ours.values is None or theirs.values is None:
                print(f"  {batch[0].name} to {batch[-1].name}: {(theirs or ours).problem}")
                return ["not run"] * len(batch)
            columns = (side.reshape(CASES, -1).view(np.uint64).T for side in (ours.values, theirs.values))
            with np.errstate(all="ignore"):
                return [difference_in(one, table, a, b) for one, a, b in zip(batch, *columns, strict=True)]

        found = list(itertools.chain(*self.pool.map(differences, range(0, len(forms), FORMS_PER_KERNEL))))
        for each, difference in zip(forms, found, strict=True):
            if difference not in ("", "not run"):
                print(f"  {each.name}: {difference}")
        approximate = sum(each.relative > 0 for each in forms)
        print(
            f"Forms: {found.count('')} of {len(forms)} agree on {CASES} sets of operands each; "
            f"{approximate} of them are approximate, and have a tolerance."
        )
        return not any(found)

    def profile(self, kernel: Path, report: Report) -> dict[str, float]:
        """Sums over the passes of the first run. Empty if Nsight Compute fails."""
        names = {name for cost, requests, _ in COUNTERS.values() for name in (cost, requests)}
        log = Path(tempfile.mkdtemp(dir=self.folder)) / "ncu.csv"
        command = ["ncu", "--target-processes", "all", "--clock-control", "none", "--csv", "--print-units"]
        command += ["base", "--log-file", str(log), "--launch-count", str(len(report["passes"]))]
        command += ["--metrics", ",".join(names), str(self.program), "kernel", str(kernel), "--on", "gpu"]
        sums: dict[str, float] = {}
        try:
            if time.monotonic() > self.deadline:
                raise TimeoutError("no time is left")
            done = subprocess.run(command, capture_output=True, text=True, timeout=14)
            lines = log.read_text().splitlines()
            for row in csv.DictReader(line for line in lines if line.startswith('"')):
                if "helper" in row["Process Name"]:
                    name = row["Metric Name"]
                    sums[name] = sums.get(name, 0) + float(row["Metric Value"].replace(",", ""))
            if sums.keys() != names:
                raise ValueError(" ".join([*lines[-2:], *done.stderr.splitlines()[-1:]]))
        except (OSError, ValueError, KeyError, subprocess.TimeoutExpired) as error:
            print(f"  {kernel.name}: ncu gives nothing: {str(error)[-200:]}")
            return {}
        return sums

    def hold_costs(self, reports: dict[Path, Report]) -> None:
        verdicts: dict[tuple[str, str], list[bool]] = {key: [] for key in COUNTERS}
        with ThreadPoolExecutor(3) as few:  # the profilers take turns on the GPU
            profiles = list(few.map(self.profile, reports, reports.values()))
        for (kernel, report), sums in zip(reports.items(), profiles, strict=True):
            for key, (cost, requests, name) in COUNTERS.items():
                rows = [row for row in report["accesses"] if (row["space"], row["access"]) == key]
                if not rows or not sums.get(requests):
                    continue
                # Totals, because the GPU also counts a request that no lane takes part in.
                ours = sum(row[name] * row["requests"] for row in rows)
                verdicts[key].append(abs(ours - sums[cost]) <= COST_TOLERANCE * sums[cost])
                if not verdicts[key][-1]:
                    print(f"  {kernel.name}, {' '.join(key)}: {ours:.0f}, not {sums[cost]:.0f}")
        print(f"Costs: {sum(map(bool, profiles))} of {len(profiles)} kernels were profiled.")
        for (space, access), each in verdicts.items():
            what = f"{'Sectors' if space == 'global' else 'Wavefronts'} of {space} {access}s"
            print(f"{what}: {sum(each)} of {len(each)} kernels are within {COST_TOLERANCE:.0%}.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folders", type=Path, nargs="*", help="every .cu file in and below them is tried")
    parser.add_argument(
        "--on", choices=("gpu", "simulator"), default="gpu", help="simulator tries this script, without a GPU"
    )
    parser.add_argument("--skip", choices=("kernels", "forms", "costs"), action="append", default=[])
    parser.add_argument("--keep", type=Path, help="a folder in which the generated kernels stay")
    arguments = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as temporary, ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        folder = arguments.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        trial = Trial(arguments.program.resolve(), arguments.on, folder, pool, time.monotonic() + SECONDS)
        agrees = "forms" in arguments.skip or trial.hold_forms()
        if "kernels" in arguments.skip:
            return int(not agrees)
        kernels = sorted(kernel for given in arguments.folders for kernel in given.rglob("*.cu"))
        for name, text in cost_kernels().items():
            kernels.append(folder / f"{name}.cu")
            kernels[-1].write_text(text)
        correct, same = trial.hold_kernels(kernels)
        if arguments.on == "gpu" and "costs" not in arguments.skip:
            trial.hold_costs(correct)
    return int(not (agrees and same))


if __name__ == "__main__":
    sys.exit(main())
