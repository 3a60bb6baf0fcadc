// A 3x3 convolution. These weights sharpen. If you change them, change
// those of the compare line too, or delete that line.
//@ slider offset = 0 in -128..128
//@ compare convolve --weights "0,-1,0;-1,5,-1;0,-1,0" --offset offset

// All lanes read the same weight at once, which suits constant memory.
__constant__ float mask[3][3] = {{ 0, -1,  0},
                                 {-1,  5, -1},
                                 { 0, -1,  0}};

// Reflects an index at the edges of 0 .. n - 1, as in  c b | a b c.
__device__ int mirror(int i, int n) {
  if (n == 1) return 0;
  while (i < 0 || i >= n) i = i < 0 ? -i : 2 * (n - 1) - i;
  return i;
}

__global__ void convolve(const unsigned char* in, unsigned char* out,
                         int offset, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  float sum = 0.0f;
  float total = 0.0f;
  for (int j = 0; j < 3; ++j) {
    int row = mirror(y + j - 1, height);
    for (int i = 0; i < 3; ++i) {
      int col = mirror(x + i - 1, width);
      sum += mask[j][i] * in[row * width + col];
      total += mask[j][i];
    }
  }
  // Dividing keeps the brightness. An edge detector's weights sum to 0.
  if (total != 0.0f) sum /= total;

  // Negative weights can take the sum out of a byte's range.
  int value = (int)floorf(sum + offset + 0.5f);
  out[y * width + x] = min(max(value, 0), 255);
}
