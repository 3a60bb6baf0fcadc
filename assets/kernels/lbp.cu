// Local binary patterns. Bit i of a pixel's code is set if sample i, on a
// ring around it, is at least as bright as the pixel. A byte holds 8 bits.
//@ slider radius = 1.0 in 0.5..4 step 0.5
//@ slider samples = 8 in 4..8
//@ buffer int dx[8]
//@ buffer int dy[8]
//@ launch ring<<<1, samples>>>(dx, dy, radius)
//@ launch lbp<<<cover(width, height), dim3(16, 16)>>>(in, out, dx, dy, radius, samples, width, height)
//@ compare lbp --radius radius --samples samples

// Places are whole numbers of 1/2048 pixel. With floats, rounding would
// decide the ties, and a flat area would get many codes.
#define BITS 11
#define ONE (1 << BITS)

// The ring is the same for every pixel, so it is worked out once.
__global__ void ring(int* dx, int* dy, float radius) {
  int i = threadIdx.x;
  float angle = 6.2831853f * i / blockDim.x;
  dx[i] = (int)roundf(radius * cosf(angle) * ONE);
  dy[i] = (int)roundf(-radius * sinf(angle) * ONE);  // y points down
}

__global__ void lbp(const unsigned char* in, unsigned char* out,
                    const int* dx, const int* dy, float radius,
                    int samples, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  // A pixel whose ring does not fit in the picture gets the code 0.
  int edge = (int)ceilf(radius);
  if (x < edge || x >= width - edge || y < edge || y >= height - edge) {
    out[y * width + x] = 0;
    return;
  }

  int centre = in[y * width + x] * ONE * ONE;
  int code = 0;
  for (int i = 0; i < samples; ++i) {
    // A sample lies among four pixels, u and v past the top left one.
    int left = x + (dx[i] >> BITS), u = dx[i] & (ONE - 1);
    int top = y + (dy[i] >> BITS), v = dy[i] & (ONE - 1);
    // A pixel with no share may lie outside the picture: do not read it.
    int right = u > 0 ? left + 1 : left;
    int bottom = v > 0 ? top + 1 : top;

    int upper = in[top * width + left] * (ONE - u) +
                in[top * width + right] * u;
    int lower = in[bottom * width + left] * (ONE - u) +
                in[bottom * width + right] * u;
    if (upper * (ONE - v) + lower * v >= centre) code |= 1 << i;
  }
  out[y * width + x] = code;
}
