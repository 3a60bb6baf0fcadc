"""Correct kernels with a thread for each pixel raise no alarm, and give NumPy's values."""

import math

import numpy as np
import pytest
from cuda_files import COLOUR, ODD, per_pixel
from numpy.testing import assert_allclose, assert_array_equal

V = ODD.astype(np.int64)
Y, X = np.indices(V.shape)
C = COLOUR.astype(np.int64)
HASH = (V * 2654435761 + X) % 2**32
CLAMPED = """
__device__ __forceinline__ int at(const unsigned char* __restrict__ in, int x, int y, int w, int h) {
  return __ldg(&in[min(max(y, 0), h - 1) * w + min(max(x, 0), w - 1)]);
}"""


def windows(side, picture=V):
    padded = np.pad(picture, side // 2, "edge")
    return np.lib.stride_tricks.sliding_window_view(padded, (side, side)).reshape(*picture.shape, -1)


def each(function, *arrays):
    return np.array(
        [function(*map(int, values)) for values in zip(*map(np.ravel, arrays), strict=True)]
    ).reshape(V.shape)


def bytewise(function):
    """The sum of the bytes that a function gives for those of HASH and of V repeated."""
    return sum(function(HASH >> shift & 255, V) for shift in (0, 8, 16, 24))


def collatz(value):
    return 0 if value == 1 else 1 + collatz(3 * value + 1 if value % 2 else value // 2)


EXACT = {
    "switch": (
        per_pixel("""switch (v % 12) {
          case 0: v += x; break;  case 1: v ^= y;  case 2: v *= 3; break;  case 3: v = in[0]; break;
          case 4: v >>= 1; break;  case 5: v = in[x]; break;  case 6: out[i] = 6; return;
             case 7: v -= y; break;
          case 8: v = x * y; break;  case 9: v /= x + 1; break;  default: v = ~v; }
        out[i] = v;"""),
        np.choose(
            V % 12,
            [V + X, (V ^ Y) * 3, V * 3, V[0, 0], V >> 1, V[0, X], 6, V - Y, X * Y, V // (X + 1), ~V, ~V],
        ),
    ),
    "switch as a table": (
        per_pixel(
            "out[i] = shade(v / 32);",
            """__device__ int shade(int band) { switch (band) {
              case 0: return 9; case 1: return 200; case 2: return 31;
            case 3: return 7; case 4: return 99; case 5: return 140; case 6: return 1; } return 255; }""",
        ),
        np.array([9, 200, 31, 7, 99, 140, 1, 255])[V // 32],
    ),
    "loops of all forms": (
        per_pixel("""int steps = 0;
        for (unsigned n = v + 1;; ++steps) { if (n == 1) break; if (n & 1) {
          n = 3 * n + 1; continue; } n /= 2; }
        do { steps += 2; } while (steps % 5);
        again: if (steps % 3) { ++steps; goto again; }
        out[i] = steps;"""),
        each(lambda v: -(-next(s for s in range(collatz(v + 1) + 2, 999, 2) if s % 5 == 0) // 3) * 3, V),
    ),
    "median by insertion": (
        per_pixel(
            """unsigned char w[25]; int n = 0;
            for (int dy = -2; dy <= 2; ++dy) for (int dx = -2; dx <= 2; ++dx) {
              int value = at(in, x + dx, y + dy, width, height), j = n++;
              for (; j > 0 && w[j - 1] > value; --j) w[j] = w[j - 1];
              w[j] = value; }
            out[i] = w[12];""",
            CLAMPED,
        ),
        np.median(windows(5), axis=2),
    ),
    "median by a sorting network": (
        per_pixel(
            """int w[9];
            #pragma unroll
            for (int j = 0; j < 9; ++j) w[j] = at(in, x + j % 3 - 1, y + j / 3 - 1, width, height);
            for (int round = 0; round < 9; ++round) for (int j = round & 1; j < 8; j += 2) order(w[j],
              w[j + 1]);
            out[i] = w[4];""",
            CLAMPED + "template <class T> __device__ void order(T& a, T& b) { if (b < a) { T c = a; a = b; "
            "b = c; } }",
        ),
        np.median(windows(3), axis=2),
    ),
    "local histogram": (
        per_pixel(
            """unsigned short bins[16] = {0}; int best = 0;
            for (int j = 0; j < 9; ++j) bins[at(in, x + j % 3 - 1, y + j / 3 - 1, width, height) >> 4]++;
            for (int b = 1; b < 16; ++b) if (bins[b] > bins[best]) best = b;
            out[i] = best;""",
            CLAMPED,
        ),
        np.apply_along_axis(lambda window: np.bincount(window >> 4).argmax(), 2, windows(3)),
    ),
    "tables in constant, device and local memory": (
        per_pixel(
            """const signed char gy[3][3] = {{-1, -2, -1}, {0, 0, 0}, {1, 2, 1}}; int a = 0, b = 0;
            for (int r = 0; r < 3; ++r) for (int c = 0; c < 3; ++c) {
              int p = at(in, x + c - 1, y + r - 1, width, height); a += p * gx[r][c]; b += p * gy[r][c]; }
            out[i] = std::min((abs(a) + abs(b)) / *divisors[x & 1], 255) + "key"[y % 3];""",
            CLAMPED
            + """__constant__ short gx[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
            __device__ int four = 4, eight = 8; __device__ int* divisors[] = {&four, &eight};""",
        ),
        np.minimum(
            (
                abs(windows(3) @ [-1, 0, 1, -2, 0, 2, -1, 0, 1])
                + abs(windows(3) @ [-1, -2, -1, 0, 0, 0, 1, 2, 1])
            )
            // (4 << X % 2),
            255,
        )
        + np.array(list(b"key"))[Y % 3],
    ),
    "constant mask from a buffer line": (
        per_pixel(
            """int sum = 0;
            for (int j = -R; j <= R; ++j) sum += mask[j + R] * at(in, x + j, y, width, height);
            out[i] = sum >> 2;""",
            "//@ buffer int mask[2 * R + 1] = {1, TWO, 1}\n#define R 1\nconstexpr int TWO = 2;\n"
            "__constant__ int mask[9];" + CLAMPED,
        ),
        windows(3) @ [0, 0, 0, 1, 2, 1, 0, 0, 0] >> 2,
    ),
    "struct with operators": (
        per_pixel(
            """Gaussian z(x % 7 - 3, v % 5), c(1, y % 3);
            for (int n = 0; n < 2; ++n) z = z * z + c;
            out[i] = z.norm();""",
            """struct Gaussian { int r, i;
              __device__ Gaussian(int a, int b) : r(a), i(b) {}
              __device__ int norm() const { return r * r + i * i; }
              __device__ Gaussian operator*(const Gaussian& o) {
                return Gaussian(r * o.r - i * o.i, i * o.r + r * o.i); }
              __device__ Gaussian operator+(Gaussian o) { return Gaussian(r + o.r, i + o.i); } };""",
        ),
        np.rint(abs(((X % 7 - 3 + V % 5 * 1j) ** 2 + 1 + Y % 3 * 1j) ** 2 + 1 + Y % 3 * 1j) ** 2),
    ),
    "padded struct by value": (
        per_pixel(
            "Hit a = hit(v, x), b = a; b = nearer(b, hit(y * 7, 1)); "
            "out[i] = b.shade + (int)b.depth + b.more[1];",
            """struct Hit { unsigned char shade; double depth; short more[3]; bool unused; };
            __device__ __noinline__ Hit hit(int depth, int shade) {
              Hit h; h.shade = shade; h.depth = depth; h.more[1] = -shade * 2; return h; }
            __device__ __noinline__ Hit nearer(Hit a, Hit b) { return a.depth < b.depth ? a : b; }""",
        ),
        np.where(V < Y * 7, V - X, Y * 7 - 1),
    ),
    "small types through calls": (
        per_pixel(
            "char2 pair = halves((signed char)v, x & 1); short low; bool odd = split(v, &low); "
            "out[i] = pair.x / 3 + pair.y + low * odd;",
            """__device__ __noinline__ char2 halves(signed char c, bool flip) {
              return make_char2(c, flip ? -1 : 5); }
            __device__ __noinline__ bool split(unsigned char c, short* low) {
              *low = -(c & 15); return c & 16; }""",
        ),
        np.trunc(ODD.view(np.int8) / 3) + np.where(X & 1, -1, 5) - (V & 15) * (V >> 4 & 1),
    ),
    "lambdas and templates": (
        per_pixel(
            """auto twice = [&](int dx) { return 2 * at(in, x + dx, y, width, height); };
            int total = 0; int parts[] = {x, y}; for (int each : parts) total += each;
            out[i] = maths::fold<3>(twice) + total;""",
            CLAMPED
            + """namespace maths { template <int N, class F> __device__ int fold(F f) {
              if constexpr (N == 0) return 0; else return f(N - 2) + fold<N - 1>(f); } }""",
        ),
        windows(3) @ [0, 0, 0, 2, 2, 2, 0, 0, 0] + X + Y,
    ),
    "union and bit fields": (
        per_pixel("""union { unsigned word; unsigned char bytes[4]; } u; u.word = v * 2654435761u + x;
        struct { unsigned low : 3; int high : 5; } f = {}; f.low = v; f.high = v >> 3;
        float real = v; unsigned bits; memcpy(&bits, &real, 4);
        out[i] = u.bytes[y & 3] + f.low * f.high + (bits >> 23);"""),
        (HASH >> Y % 4 * 8)
        + (V & 7) * (ODD.view(np.int8) >> 3)
        + (V.astype(np.float32).view(np.uint32) >> 23),
    ),
    "bits set one by one": (
        per_pixel(
            """unsigned char code = 0; int n = 0;
            for (int j = 0; j < 9; ++j) if (j != 4) code |= (at(in, x + j % 3 - 1, y +
              j / 3 - 1, width, height) >= v) << n++;
            out[i] = code;""",
            CLAMPED,
        ),
        (windows(3) >= V[..., None]) @ [1, 2, 4, 8, 0, 16, 32, 64, 128],
    ),
    "integer intrinsics": (
        per_pixel("""unsigned h = v * 2654435761u + x;
        out[i] = __popc(h) + 3 * __clz(h) + 5 * __ffs(h) + (__brev(h) >> 24) + __umulhi(h, 1000) +
          __sad(x, v, y) +
                 __mul24(x, -v) + __byte_perm(h, 0, 2) + __funnelshift_r(h, h, x) + __hadd(v, y) +
                   __rhadd(v, x);"""),
        each(
            lambda h, v, x, y: (
                h.bit_count()
                + 3 * (32 - h.bit_length())
                + 5 * (h & -h).bit_length()
                + int(f"{h & 255:08b}"[::-1], 2)
                + (h * 1000 >> 32)
                + abs(x - v)
                + y
                - x * v
                + (h >> 16)
                + ((h << 32 | h) >> x % 32) % 256
                + (v + y) // 2
                + (v + x + 1) // 2
            ),
            HASH,
            V,
            X,
            Y,
        ),
    ),
    "four bytes at a time": (
        per_pixel("""unsigned h = v * 2654435761u + x, w = v * 0x01010101u, one = 0x01010101u;
        out[i] = __dp4a(__vaddus4(h, w), one, __vsadu4(h, w)) + __dp4a(__vmaxu4(h, w), one, 0u) +
          __dp4a(__vavgu4(h, w), one, 0u) +
                 __dp4a(__vsubus4(h, w), one, 0u) + __dp4a(__vabsdiffu4(h, w), one, 0u) +
                   __popc(__vcmpgtu4(h, w)) +
                 __dp4a(__vadd4(h, w), one, 0u) + __vminu2(h, w) + __dp4a(__vhaddu4(h, w), one, 0u);"""),
        bytewise(
            lambda a, b: (
                np.minimum(a + b, 255)
                + 2 * abs(a - b)
                + np.maximum(a, b)
                + (a + b + 1) // 2
                + np.maximum(a - b, 0)
                + 8 * (a > b)
                + a
                + b
                + (a + b) // 2
            )
        )
        + np.minimum(HASH & 65535, V * 257),
    ),
    "64 bits": (
        per_pixel(
            """uint64_t s = (v + 1) * 0x9E3779B97F4A7C15ull + i; s ^= s >> 29;
              long long n = -(long long)(s >> 1);
            out[i] = s % (x + 3) + n / 1000003 + n % (y + 2) + __popcll(s) + __clzll(s >> x) +
              __umul64hi(s, s) + (n >> 60);""",
            "#include <stdint.h>",
        ),
        each(
            lambda v, x, y: (
                (
                    (s := (r := ((v + 1) * 0x9E3779B97F4A7C15 + y * 53 + x) % 2**64) ^ r >> 29) % (x + 3)
                    - s // 2 // 1000003
                    - s // 2 % (y + 2)
                    + s.bit_count()
                    + 64
                    - (s >> x).bit_length()
                    + (s * s >> 64)
                    + (-(s // 2) >> 60)
                )
                % 256
            ),
            V,
            X,
            Y,
        ),
    ),
    "roundings": (
        per_pixel("""float f = (v - 128) / 4.0f;
        out[i] = (int)roundf(f) + 3 * __float2int_rn(f) + 5 * (int)floorf(f) + 7 * __float2int_ru(f) +
          11 * (int)f +
                 lroundf(f) + (int)rint((double)f) + (int)(__saturatef(f) * 4) + __float2uint_rz(f);"""),
        each(
            lambda v: (
                2 * int(math.copysign(math.floor(abs(f := (v - 128) / 4) + 0.5), f))
                + 4 * round(f)
                + 5 * math.floor(f)
                + 7 * math.ceil(f)
                + 11 * int(f)
                + int(min(max(f, 0), 1) * 4)
                + max(int(f), 0)
            ),
            V,
        ),
    ),
    "a variable that is set wherever it is used": (
        per_pixel("""int dark, bright; if (v < 128) dark = 2 * v; else bright = v - x;
        int best; bool found = false;
        for (int j = 0; j < x % 4; ++j) if (!found || in[j] > best) { best = in[j]; found = true; }
        out[i] = (v < 128 ? dark : bright) + (found ? best : 0);"""),
        np.where(V < 128, 2 * V, V - X) + np.array([0, *np.maximum.accumulate(V[0, :3])])[X % 4],
    ),
    "asm with its own labels": (
        per_pixel(
            "out[i] = halved(v + 1) + halved(x + 1);",
            r"""__device__ __forceinline__ int halved(int n) {
              asm("{ .reg .pred p; AGAIN: setp.lt.s32 p, %0, 10; @p bra DONE; shr.s32 %0, %0, "
                "1; bra AGAIN; DONE: }" : "+r"(n));
              return n; }""",
        ),
        sum(each(lambda n: next(n >> by for by in range(9) if n >> by < 10), n + 1) for n in (V, X)),
    ),
    "a comparison that overwrites its own operand": (
        per_pixel(
            r"""int both; asm("{ .reg .pred p, q; setp.lt.s32 q, %1, 99; setp.lt.and.s32 q|p, %2, 9, !q; "
              "selp.s32 %0, 1, 0, p; }" : "=r"(both) : "r"(v), "r"(x));
            out[i] = both;"""
        ),
        (X >= 9) & (V >= 99),
    ),
    "the lesser of a number and a signalling NaN": (
        per_pixel("out[i] = fminf(v, __int_as_float(0x7F800001 + x));"),
        V,
    ),
    "assertions that hold": (
        per_pixel(
            "assert(i < width * height); __builtin_assume(v < 256); out[i] = v;", "#include <assert.h>"
        ),
        V,
    ),
    "names that the launch line also has": (
        per_pixel(
            "out[i] = v * channels + T + block;",
            "#define channels 3\n#define T 2\n#define block 1\ntypedef unsigned int uint;",
        ),
        V * 3 + 3,
    ),
}

F = (V + 1) / 64
REAL = {
    "expf(-f) + logf(f) + powf(f, 2.2f) + sqrtf(f) + cbrtf(f) + rsqrtf(f)": np.exp(-F)
    + np.log(F)
    + F**2.2
    + F**0.5
    + np.cbrt(F)
    + F**-0.5,
    "sinf(f * 1e6f) + cosf(f) + tanf(f / 4) + atan2f(y - 9, x - 9) + acosf(f / 4) + hypotf(x, y)": np.sin(
        F * 1e6
    )
    + np.cos(F)
    + np.tan(F / 4)
    + np.arctan2(Y - 9, X - 9)
    + np.arccos(F / 4)
    + np.hypot(X, Y),
    "tanhf(f) + erff(f) + log1pf(f) + fmodf(x, f) + exp2f(f) + log10f(f) + sinpif(f) + "
    "tgammaf(f + 1)": np.tanh(F)
    + np.vectorize(math.erf)(F)
    + np.log1p(F)
    + X % F
    + 2**F
    + np.log10(F)
    + np.sin(np.pi * F)
    + np.vectorize(math.gamma)(F + 1),
    "__expf(f) + __logf(f) + __sinf(f) + __powf(f, 1.5f) + __fdividef(x, f) + __frcp_rn(f) + __fmaf_rz(f, "
    "f, 1)": np.exp(F) + np.log(F) + np.sin(F) + F**1.5 + (X + 1) / F + F * F + 1,
    "exp(-d) + log(d) + pow(d, 2.2) + sqrt(d) + sin(d * 1e12) + atan2(y - 9., x - 9.) + fmod(x, d) + "
    "cbrt(d)": np.exp(-F)
    + np.log(F)
    + F**2.2
    + F**0.5
    + np.sin(F * 1e12)
    + np.arctan2(Y - 9, X - 9)
    + X % F
    + np.cbrt(F),
    "cos(d * M_PI) + sqrt(pow(v, 4)) * fabs(-1) / pow(10, 3.0f) + std::abs(-d) + fmin(d, 2.) + ldexp(d, "
    "2) + rsqrt(d) + erf(d) + hypot(d, 1.)": np.cos(F * np.pi)
    + V**2 / 1e3
    + 5 * F
    + np.minimum(F, 2)
    + F**-0.5
    + np.vectorize(math.erf)(F)
    + np.hypot(F, 1),
    "isnan(sqrtf(f - 2)) + 2 * isinf(1 / (f - 1)) + fminf(NAN, f) + copysignf(1, 2 - f) + (f < INFINITY) "
    "+ signbit(f - 3)": 1.0 * (F < 2) + 2 * (F == 1) + F + np.where(F > 2, -1, 1) + 1 + (F < 3),
}

FORMS = {
    "rgb to grey, output first": (
        """//@ input rgb
        #define CHANNELS 3
        __global__ void toGrey(unsigned char* Pout, unsigned char* Pin, int Width, int Height) {
          int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
          if (col < Width && row < Height) {
            unsigned char* p = &Pin[(row * Width + col) * CHANNELS];
            Pout[row * Width + col] = (21 * p[0] + 72 * p[1] + 7 * p[2]) / 100; } }""",
        C @ [21, 72, 7] // 100,
    ),
    "uchar3": (
        """//@ input rgb
        //@ output rgb
        extern "C" __global__ void __launch_bounds__(256) swap(const uchar3* __restrict__ src,
          uchar3* dst, unsigned w, size_t h) {
          unsigned x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
          if (x < w && y < h) { uchar3 p = src[y * w + x]; dst[y * w + x] = make_uchar3(p.z, p.y, p.x);
            } }""",
        C[..., ::-1],
    ),
    "uchar4 in place": (
        """//@ input rgba
        //@ output rgba = in
        //@ launch invert<<<3, 96>>>((uchar4*)out, width * height)
        __global__ void invert(uchar4* image, int n) {
          for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
            uchar4 p = image[i]; p.x = 255 - p.x; image[i] = p; } }""",
        np.dstack([255 - C[..., 0], C[..., 1:], np.full(C.shape[:2], 255)]),
    ),
    "float4 with operators": (
        """//@ input rgba float
        //@ output rgba float
        //@ slider gain = 0.5 in 0.0..2.0
        //@ launch scale<<<cover(width * height), 128>>>(in, out, make_float4(gain, 1, 2, 0), width * height)
        inline __host__ __device__ float4 operator*(float4 a, float4 b) {
          return {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w}; }
        __global__ void scale(const float4* in, float4* out, float4 by, int n) {
          int i = blockIdx.x * blockDim.x + threadIdx.x;
          if (i < n) out[i] = in[i] * by; }""",
        np.dstack([C * [0.5, 1, 2], np.zeros(C.shape[:2])]),
    ),
    "a channel for each z, and a struct that holds a pointer": (
        """//@ input rgb
        //@ output rgb [width / 2, height / 2]
        //@ launch shrink<unsigned char, 2><<<cover(width / 2, height / 2), dim3(8, 4, channels)>>>\
            (Image{in, width}, Image{out, width / 2}, height / 2)
        struct Image { unsigned char* data; int width;
          __device__ unsigned char& operator()(int x, int y) const { return data[(y * width + x) * 3 +
            threadIdx.z]; } };
        template <typename T, int BY> __global__ void shrink(const Image from, Image to, short rows) {
          int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y;
          if (x < to.width && y < rows) to(x, y) = T(from(x * BY, y * BY)); }""",
        C[:20:2, :34:2],
    ),
    "casts and offsets in the launch line": (
        """//@ input rgb
        //@ output grey [4, 1]
        //@ buffer uchar table[8] = {1, 2, 3, 4, 5, 6, 7, 8}
        //@ launch pick<<<1, 1>>>(in + 3 * width, &table[4], (unsigned*)out, nullptr, true, 'a', 2.5)
        static __global__ void pick(const void* in, const unsigned char* table, unsigned* out, int* none,
          bool on, char c, double d) {
          if (on && !none) *out = *(const unsigned char*)in | table[1] << 8 | c << 16 | int(d * 2) <<
            24; }""",
        [[C[1, 0, 0], 6, 97, 5]],
    ),
}


@pytest.mark.parametrize("name", EXACT)
def test_whole_numbers(values_of, name):
    source, expected = EXACT[name]
    assert_array_equal(values_of(source, ODD), expected.astype(np.int64) % 256)


@pytest.mark.parametrize("expression", REAL)
def test_maths(values_of, expression):
    body = f"float f = (v + 1) / 64.0f; double d = f; out[i] = {expression};"
    assert_allclose(
        values_of(per_pixel(body, "#include <math.h>", "float"), ODD), REAL[expression], 1e-5, 1e-5
    )


@pytest.mark.parametrize("name", FORMS)
def test_forms_of_pictures_and_arguments(values_of, name):
    source, expected = FORMS[name]
    assert_array_equal(values_of(source, COLOUR), expected)
