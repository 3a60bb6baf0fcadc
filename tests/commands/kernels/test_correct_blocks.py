"""Correct kernels whose threads work together raise no alarm, and give NumPy's values."""

import numpy as np
import pytest
from cuda_files import ODD, WHOLE, in_blocks, run_source
from numpy.testing import assert_array_equal

FLAT = WHOLE.astype(np.int64).ravel()
BLOCKS, WARPS = FLAT.reshape(-1, 256), FLAT.reshape(-1, 32)
LANE = np.arange(32)
V = ODD.astype(np.int64)


def spread(values):
    """One value for each group of threads, in all of them."""
    return np.repeat(np.ravel(values), FLAT.size // np.size(values))


def first(values):
    """Those values, and then zeros."""
    return np.pad(np.ravel(values), (0, FLAT.size - np.size(values)))


BLOCK_CASES = {
    "tree reduction": (
        in_blocks("""__shared__ float part[256]; part[t] = v;
        for (unsigned stride = blockDim.x / 2; stride > 0; stride >>= 1) {
          __syncthreads(); if (t < stride) part[t] += part[t + stride]; }
        if (t == 0) out[blockIdx.x] = part[0];"""),
        first(BLOCKS.sum(1)),
    ),
    "reduction that ends in __syncwarp": (
        in_blocks("""__shared__ int s[256]; s[t] = v; __syncthreads();
        for (int n = 128; n > 32; n /= 2) { if (t < n) s[t] += s[t + n]; __syncthreads(); }
        if (t >= 32) return;
        v = s[t];
        for (int n = 32; n > 0; n /= 2) { v += s[t + n]; __syncwarp(); s[t] = v; __syncwarp(); }
        if (t == 0) out[blockIdx.x] = v;"""),
        first(BLOCKS.sum(1)),
    ),
    "reduction by shuffles, whose other lanes hold nothing": (
        in_blocks(
            """static __shared__ int sums[32]; v = warpSum(v);
            if (lane == 0) sums[t / 32] = v;
            __syncthreads();
            v = t < blockDim.x / 32 ? sums[lane] : 0;
            if (t < 32) v = warpSum(v);
            if (t == 0) atomicAdd(out, v);""",
            "__inline__ __device__ int warpSum(int v) { for (int by = 16; by; by /= 2) v += "
            "__shfl_down_sync(ALL, v, by); return v; }",
        ),
        first(FLAT.sum()),
    ),
    "last block": (
        in_blocks(
            """__shared__ int sum; __shared__ bool isLast;
            if (t == 0) sum = 0;
            __syncthreads(); atomicAdd(&sum, v); __syncthreads();
            if (t == 0) { words[blockIdx.x] = sum; __threadfence();
              isLast = atomicInc(&done, gridDim.x) == gridDim.x - 1; }
            __syncthreads();
            if (isLast && t < gridDim.x) out[t] = words[t];
            if (isLast && t == 0) done = 0;""",
            "__device__ unsigned done = 0;",
        ),
        first(BLOCKS.sum(1)),
    ),
    "Kogge-Stone scan with two buffers": (
        in_blocks(
            """extern __shared__ float room[]; float *from = room, *to = room + 256; from[t] = v;
            for (int by = 1; by < 256; by *= 2) {
              __syncthreads(); to[t] = from[t] + (t >= by ? from[t - by] : 0); float* was = from;
                from = to; to = was; }
            out[i] = from[t];""",
            shared_bytes="2 * 256 * sizeof(float)",
        ),
        BLOCKS.cumsum(1),
    ),
    "Blelloch scan with padding": (
        in_blocks(
            """__shared__ int s[PAD(256)]; s[PAD(t)] = v; int by = 1;
            for (int n = 128; n > 0; n >>= 1, by *= 2) {
              __syncthreads(); if (t < n) s[PAD(by * (2 * t + 2) - 1)] += s[PAD(by * (2 * t + 1) - 1)]; }
            if (t == 0) s[PAD(255)] = 0;
            for (int n = 1; n < 256; n *= 2) {
              by >>= 1; __syncthreads();
              if (t < n) { int a = PAD(by * (2 * t + 1) - 1), b = PAD(by * (2 * t + 2) - 1), was = s[a];
                s[a] = s[b]; s[b] += was; } }
            __syncthreads(); out[i] = s[PAD(t)];""",
            "#define PAD(n) ((n) + ((n) >> 5))",
        ),
        BLOCKS.cumsum(1) - BLOCKS,
    ),
    "scan chained through flags": (
        in_blocks("""__shared__ int sum, before;
        if (t == 0) sum = 0;
        __syncthreads(); atomicAdd(&sum, v); __syncthreads();
        if (t == 0) {
          while (blockIdx.x > 0 && atomicAdd(&words[100 + blockIdx.x], 0) == 0) {}
          before = words[blockIdx.x]; words[blockIdx.x + 1] = before + sum; __threadfence();
            atomicAdd(&words[101 + blockIdx.x], 1); }
        __syncthreads(); out[i] = before;"""),
        spread(BLOCKS.sum(1).cumsum() - BLOCKS.sum(1)),
    ),
    "barrier of the whole grid": (
        in_blocks("""if (t == 0) {
          words[1 + blockIdx.x] = v; __threadfence(); atomicAdd(words, 1);
          while (*(volatile int*)words != gridDim.x) {} }
        __syncthreads(); out[i] = words[gridDim.x - blockIdx.x];"""),
        spread(BLOCKS[::-1, 0]),
    ),
    "volatile flag from a later warp": (
        in_blocks("""__shared__ volatile int ready; __shared__ int value;
        if (t == 0) ready = 0;
        __syncthreads();
        if (t == 255) { value = v; __threadfence_block(); ready = 1; }
        while (!ready) {}
        __threadfence_block(); out[i] = value;"""),
        spread(BLOCKS[:, 255]),
    ),
    "a lock that the lanes of a warp contend for": (
        in_blocks("""if (t < 4) {
          while (atomicCAS(words, 0, 1) != 0) {}
          __threadfence(); *(volatile float*)out += v; __threadfence(); atomicExch(words, 0); }"""),
        first(BLOCKS[:, :4].sum()),
    ),
    "bitonic sort": (
        in_blocks("""__shared__ unsigned char s[256]; s[t] = v; __syncthreads();
        for (int size = 2; size <= 256; size *= 2) for (int by = size / 2; by > 0; by /= 2) {
          int other = t ^ by;
          if (other > t && (s[t] > s[other]) == !(t & size)) {
            unsigned char was = s[t]; s[t] = s[other]; s[other] = was; }
          __syncthreads(); }
        out[i] = s[t];"""),
        np.sort(BLOCKS),
    ),
    "dynamic shared memory of several types": (
        in_blocks(
            """double* wide = Shared<double>(); unsigned char* narrow = (unsigned char*)&wide[256];
            wide[t] = v / 2.0; narrow[t] = v; __syncthreads();
            out[i] = wide[255 - t] + ((uchar4*)narrow)[t / 4].y;""",
            "template <class T> struct Shared { __device__ operator T*() { extern __shared__ __align__(8) "
            "int room[]; return (T*)room; } };",
            "256 * 9",
        ),
        BLOCKS[:, ::-1].ravel() / 2 + spread(FLAT[1::4]),
    ),
    "padded structs in shared memory": (
        in_blocks(
            """__shared__ Best best[256]; Best own; own.level = v; own.place = t; best[t] = own;
              __syncthreads();
            for (int n = 128; n; n /= 2) { if (t < n) best[t] = better(best[t], best[t + n]);
              __syncthreads(); }
            Best found = best[0]; out[i] = found.place;""",
            """struct __align__(8) Best { unsigned char level; int place; };
            __device__ Best better(Best a, Best b) {
              return a.level > b.level || (a.level == b.level && a.place < b.place) ? a : b; }""",
        ),
        spread(BLOCKS.argmax(1)),
    ),
    "a struct in shared memory that is set member by member": (
        in_blocks(
            """__shared__ Cell cells[256], copies[256]; cells[t].level = v; cells[t].weight = 2;
              __syncthreads();
            copies[t] = cells[255 - t]; Cell own = copies[t]; out[i] = own.level * own.weight;""",
            "struct Cell { unsigned char level; float weight; };",
        ),
        BLOCKS[:, ::-1] * 2,
    ),
    "barriers in functions, and shared memory outside them": (
        in_blocks(
            "out[i] = blockIdx.x % 2 ? turned(turned(v)) : turned(v);",
            "__shared__ int ring[256];\n__device__ int turned(int v) { __syncthreads(); "
            "ring[threadIdx.x] = v; __syncthreads(); return ring[(threadIdx.x + 1) % 256]; }",
        ),
        [np.roll(block, -1 - number % 2) for number, block in enumerate(BLOCKS)],
    ),
    "a pointer to either kind of memory": (
        in_blocks("""__shared__ float s[256]; float own[2];
          float* p = t % 3 == 0 ? &s[t] : t % 3 == 1 ? &own[v & 1] : &out[i];
        *p = v; out[i] = *p + __isShared(p) + 2 * __isGlobal(p);"""),
        BLOCKS + np.array([1, 0, 2])[np.arange(256) % 3],
    ),
    "barriers that count": (
        in_blocks("""int rounds = 0; for (int left = v; __syncthreads_or(left > 0); left -= 50) ++rounds;
        out[i] = __syncthreads_count(v > 99) + 1000 * __syncthreads_and(v > 0) + 10000 * rounds;"""),
        spread((BLOCKS > 99).sum(1) + 1000 * BLOCKS.all(1) + 10000 * -(-BLOCKS.max(1) // 50)),
    ),
    "shuffles with widths": (
        in_blocks("""out[i] = __shfl_sync(ALL, v, 11, 8) + 2 * __shfl_up_sync(ALL, (float)v, 3, 16) +
          4 * __shfl_down_sync(ALL, (double)v, 1, 4) +
            (__shfl_xor_sync(ALL, (long long)v << 40, 5) >> 37);"""),
        WARPS[:, LANE // 8 * 8 + 3]
        + 2 * WARPS[:, LANE - 3 * (LANE % 16 >= 3)]
        + 4 * WARPS[:, LANE + (LANE % 4 < 3)]
        + 8 * WARPS[:, LANE ^ 5],
    ),
    "shuffles in both halves of a branch": (
        in_blocks("""if (lane < 16) v = __shfl_xor_sync(0xffff, v, 1);
          else v = __shfl_sync(0xffff0000, v, 31);
        for (int by = 1; by < 32; by *= 2) { int below = __shfl_up_sync(ALL, v, by);
          if (lane >= by) v += below; }
        out[i] = v;"""),
        WARPS[:, np.where(LANE < 16, LANE ^ 1, 31)].cumsum(1),
    ),
    "a full shuffle that lanes reach by different branches": (
        in_blocks(
            "if (lane & 1) out[i] = 2 * __shfl_xor_sync(ALL, v, 1); "
            "else out[i] = 1 + __shfl_xor_sync(ALL, v + 1, 1);"
        ),
        np.where(LANE & 1, 2 * (WARPS[:, LANE ^ 1] + 1), 1 + WARPS[:, LANE ^ 1]),
    ),
    "votes and matches": (
        in_blocks("""unsigned bright = __ballot_sync(ALL, v > 127); int same;
        __match_all_sync(ALL, t / 32, &same);
        out[i] = __popc(bright & ((1u << lane) - 1)) + 32 * __any_sync(ALL, v > 250) +
          64 * __all_sync(ALL, v > 5) +
                 128 * __popc(__match_any_sync(ALL, v / 16)) + 8192 * same;"""),
        (WARPS > 127).cumsum(1)
        - (WARPS > 127)
        + 32 * (WARPS > 250).any(1)[:, None]
        + 64 * (WARPS > 5).all(1)[:, None]
        + 128 * (WARPS[..., None] // 16 == WARPS[:, None] // 16).sum(2)
        + 8192,
    ),
    "atomics gathered by the warp": (
        in_blocks("""if (v > 200) {
          unsigned active = __activemask(); int leader = __ffs(active) - 1, start;
          if (lane == leader) start = atomicAdd(words, __popc(active));
          start = __shfl_sync(active, start, leader);
          out[start + __popc(active & ((1u << lane) - 1))] = 1; }"""),
        first(np.ones((FLAT > 200).sum())),
    ),
    "private histogram": (
        in_blocks("""__shared__ unsigned bins[64];
        for (int b = t; b < 64; b += blockDim.x) bins[b] = 0;
        __syncthreads(); atomicAdd_block(&bins[v / 4], 1); __syncthreads();
        if (t < 64 && bins[t] > 0) atomicAdd(&out[t], bins[t]);"""),
        first(np.bincount(FLAT // 4)),
    ),
    "all atomics": (
        in_blocks("""__shared__ int s[8]; __shared__ unsigned u[2]; __shared__ unsigned long long big;
          __shared__ double real;
        if (t < 8) s[t] = t == 3 ? -1 : 0;
        if (t == 0) u[0] = u[1] = big = real = 0;
        __syncthreads();
        atomicSub(s, v); atomicMin(s + 1, 100 - v); atomicMax(s + 2, v - t); atomicAnd(s + 3, v | 0x55);
          atomicOr(s + 4, v & 0x33);
        atomicXor(s + 5, v); atomicAdd(s + 7, atomicExch(s + 6, v)); atomicInc(u, 99); atomicDec(u + 1, 99);
        atomicAdd(&big, (unsigned long long)v << 30); atomicAdd(&real, v / 4.0);
        __syncthreads();
        if (t == 0) { float all[] = {1.f * s[0], 1.f * s[1], 1.f * s[2], 1.f * s[3], 1.f * s[4],
          1.f * s[5], 1.f * s[6] + s[7],
                                     1.f * u[0], 1.f * u[1], 1.f * (big >> 30), (float)real};
          memcpy(out + 11 * blockIdx.x, all, sizeof all); }"""),
        first(
            [
                [
                    -b.sum(),
                    100 - b.max(),
                    (b - np.arange(256)).max(),
                    np.bitwise_and.reduce(b | 0x55),
                    np.bitwise_or.reduce(b & 0x33),
                    np.bitwise_xor.reduce(b),
                    b.sum(),
                    56,
                    44,
                    b.sum(),
                    b.sum() / 4,
                ]
                for b in BLOCKS
            ]
        ),
    ),
    "float maximum by compare and swap": (
        in_blocks(
            "atomicMaxFloat(&out[t % 4], v * 0.5f + t);",
            """__device__ void atomicMaxFloat(float* address, float value) {
              int* word = (int*)address; int old = *word, assumed;
              do { assumed = old; old = atomicCAS(word, assumed, __float_as_int(fmaxf(value,
                __int_as_float(assumed)))); } while (assumed != old); }""",
        ),
        first((BLOCKS / 2 + np.arange(256)).reshape(-1, 4).max(0)),
    ),
    "compare and swap of a float's own bits": (
        in_blocks("""float old = out[0];
        while (old < v) { float seen = __int_as_float(atomicCAS((int*)out, __float_as_int(old),
          __float_as_int(v))); if (seen == old) break; old = seen; }"""),
        first(FLAT.max()),
    ),
    "sixteen bytes at a time": (
        in_blocks("""if (i < 2048 / 16) {
          uint4 p = reinterpret_cast<const uint4*>(in)[i];
          reinterpret_cast<float2*>(out)[i] = make_float2(p.x & 255, p.w >> 24); }"""),
        first(FLAT.reshape(-1, 16)[:, [0, 15]]),
    ),
}

PASS_CASES = {
    "transpose through a padded tile": (
        """//@ output grey [height, width]
        //@ launch transpose<<<dim3((width + TILE - 1) / TILE, (height + TILE - 1) / TILE), dim3(TILE,\
            ROWS)>>>(out, in, width, height)
        const int TILE = 32; enum { ROWS = 8 };
        __global__ void transpose(unsigned char* out, const unsigned char* in, int w, int h) {
          __shared__ float tile[TILE][TILE + 1];
          int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
          for (int j = 0; j < TILE; j += ROWS) if (x < w && y + j < h) tile[threadIdx.y +
            j][threadIdx.x] = in[(y + j) * w + x];
          __syncthreads();
          x = blockIdx.y * TILE + threadIdx.x, y = blockIdx.x * TILE + threadIdx.y;
          for (int j = 0; j < TILE; j += ROWS) if (x < h && y + j < w) out[(y + j) * h +
            x] = tile[threadIdx.x][threadIdx.y + j]; }""",
        V.T,
    ),
    "tiled product of matrices": (
        """//@ input float
        //@ output float [height, height]
        //@ launch gram<16><<<cover(height, height), dim3(16, 16)>>>(in, out, height, width)
        template <int T> __global__ void gram(const float* M, float* P, int n, int depth) {
          __shared__ float A[T][T], B[T][T];
          int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * T + ty, col = blockIdx.x * T + tx;
            float sum = 0;
          for (int phase = 0; phase < ceil(depth / (float)T); ++phase) {
            A[ty][tx] = row < n && phase * T + tx < depth ? M[row * depth + phase * T + tx] : 0;
            B[ty][tx] = col < n && phase * T + ty < depth ? M[col * depth + phase * T + ty] : 0;
            __syncthreads();
            for (int k = 0; k < T; ++k) sum += A[ty][k] * B[k][tx];
            __syncthreads(); }
          if (row < n && col < n) P[row * n + col] = sum; }""",
        V @ V.T,
    ),
    "tile whose halo threads leave after the barrier": (
        """//@ slider radius = 2 in 1..LARGEST
        //@ launch dilate<<<dim3((width + 9) / 10, (height + 9) / 10), dim3(10 + 2 * radius,\
            10 + 2 * radius), 18 * 18>>>(in, out, width, height, radius)
        #define LARGEST 4
        __global__ void dilate(const unsigned char* in, unsigned char* out, int w, int h, int r) {
          extern __shared__ unsigned char tile[];
          int tx = threadIdx.x, ty = threadIdx.y, side = blockDim.x, x = blockIdx.x * 10 +
            tx - r, y = blockIdx.y * 10 + ty - r, most = 0;
          tile[ty * side + tx] = x >= 0 && x < w && y >= 0 && y < h ? in[y * w + x] : 0;
          __syncthreads();
          if (tx < r || ty < r || tx >= side - r || ty >= side - r || x >= w || y >= h) return;
          for (int dy = -r; dy <= r; ++dy) for (int dx = -r; dx <= r; ++dx) most = max(most, tile[(ty +
            dy) * side + tx + dx]);
          out[y * w + x] = most; }""",
        np.lib.stride_tricks.sliding_window_view(np.pad(V, 2), (5, 5)).max((2, 3)),
    ),
    "integral image in two passes": (
        """//@ output float
        //@ buffer unsigned sums[width * height]
        //@ launch rows<<<cover(height), 32>>>(in, sums, width, height)
        //@ launch columns<<<cover(width), 48>>>(sums, out, width, height)
        __global__ void rows(const unsigned char* in, unsigned* sums, int w, int h) {
          int y = blockIdx.x * blockDim.x + threadIdx.x;
          for (int x = 0; y < h && x < w; ++x) sums[y * w + x] = in[y * w + x] + (x ? sums[y * w +
            x - 1] : 0); }
        __global__ void columns(const unsigned* sums, float* out, int w, int h) {
          int x = blockIdx.x * blockDim.x + threadIdx.x;
          for (int y = 0; x < w && y < h; ++y) out[y * w + x] = sums[y * w + x] + (y ? out[(y - 1) * w +
            x] : 0); }""",
        V.cumsum(0).cumsum(1),
    ),
    "stretch by extremes in device variables": (
        """//@ launch extremes<<<2, 64>>>(in, width * height)
        //@ launch stretch<<<cover(width * height), 1024>>>(in, out, width * height)
        __device__ int least = INT_MAX; __device__ int most;
        __global__ void extremes(const unsigned char* in, int n) {
          for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
            atomicMin(&least, in[i] / 2 + 9); atomicMax(&most, in[i] / 2 + 9); } }
        __global__ void stretch(const unsigned char* in, unsigned char* out, int n) {
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < n) out[i] = (in[i] / 2 + 9 - least) * 255 / (most - least); }""",
        V // 2 * 255 // 127,
    ),
    "red and black cells in place": (
        """//@ output = in
        //@ launch relax<<<cover(width, height), dim3(32, 4)>>>(out, width, height, 0)
        //@ launch relax<<<cover(width, height), dim3(32, 4)>>>(out, width, height, 1)
        __global__ void relax(unsigned char* image, int w, int h, int colour) {
          int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
          if (x < w - 1 && y < h && x % 2 == colour) image[y * w + x] = image[y * w + x + 1]; }""",
        V[:, [min(x + 1 + x % 2, 52) for x in range(53)]],
    ),
}


@pytest.mark.parametrize("name", BLOCK_CASES)
def test_blocks(values_of, name):
    source, expected = BLOCK_CASES[name]
    assert_array_equal(values_of(source, WHOLE).ravel(), np.ravel(expected))


@pytest.mark.parametrize("name", PASS_CASES)
def test_tiles_and_passes(values_of, name):
    source, expected = PASS_CASES[name]
    assert_array_equal(values_of(source, ODD), expected)


def test_the_old_warp_synchronous_reduction_gets_only_a_note(tmp_path):
    source = in_blocks("""__shared__ int s[256]; s[t] = v; __syncthreads();
      for (int n = 128; n > 32; n /= 2) { if (t < n) s[t] += s[t + n]; __syncthreads(); }
      if (t < 32) { volatile int* w = s; for (int n = 32; n > 0; n /= 2) w[t] += w[t + n]; }
      if (t == 0) out[blockIdx.x] = s[0];""")
    outcome = run_source(tmp_path, source)
    assert outcome.findings("error", "note").keys() == {"warp-synchronous"}
    assert_array_equal(outcome.values.ravel(), first(BLOCKS.sum(1)))


def test_one_thread_may_go_through_a_whole_picture(tmp_path):
    source = """//@ launch dither<<<1, 1>>>(in, out, width, height)
      __global__ void dither(const unsigned char* in, unsigned char* out, int w, int h) {
        int error = 0;
        for (int y = 0; y < h; ++y) for (int x = 0; x < w; ++x) {
          int left = in[y * w + max(x - 1, 0)], right = in[y * w + min(x + 1, w - 1)];
          error += (left + 2 * in[y * w + x] + right) / 4;
          out[y * w + x] = error > 127 ? 255 : 0;
          error -= out[y * w + x]; } }"""
    outcome = run_source(tmp_path, source, np.full((512, 512), 51, np.uint8))
    assert outcome.status == 0, outcome.stderr
    assert_array_equal(outcome.values.ravel(), np.resize([0, 0, 255, 0, 0], 512 * 512))


def test_printf_gives_what_c_does_in_the_order_of_the_blocks(tmp_path):
    source = in_blocks(
        r"""if (t == 0) printf("%d ", blockIdx.x);
        if (i == 2047) printf("%5d|%-4u|%03x|%c|%s|%.2f|%e|%g|%lld|%lu|%hd|%%|%*d|%.*f|%u\n",
                              -7, 8u, 255, 'k', "text", 1.5f, 1e10, 0.25, -1LL << 40, sizeof(int),
                                (short)-3, 4, 9, 1, 2.25, -1);""",
        "#include <stdio.h>",
    )
    assert run_source(tmp_path, source, WHOLE, "--threads", 3).report["printed"] == (
        "0 1 2 3 4 5 6 7    -7|8   |0ff|k|text|1.50|1.000000e+10|0.25|-1099511627776|4|-3|%|   "
        "9|2.2|4294967295\n"
    )
