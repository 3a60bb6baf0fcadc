// Gaussian blur. Each thread reads its whole neighbourhood from global
// memory, so every pixel is fetched size * size times.
//@ slider size = 3 in 1..15 step 2
//@ buffer float mask[size * size] = gaussian(size)
//@ compare blur --size size

// Reflects an index at the edges of 0 .. n - 1, as in  c b | a b c.
__device__ int mirror(int i, int n) {
  if (n == 1) return 0;
  while (i < 0 || i >= n) i = i < 0 ? -i : 2 * (n - 1) - i;
  return i;
}

__global__ void blur(const unsigned char* in, unsigned char* out,
                     const float* mask, int size, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int radius = size / 2;
  float sum = 0.0f;
  for (int j = 0; j < size; ++j) {
    int row = mirror(y + j - radius, height);
    for (int i = 0; i < size; ++i) {
      int col = mirror(x + i - radius, width);
      sum += mask[j * size + i] * in[row * width + col];
    }
  }
  // Round: truncating would darken the picture by half a level.
  out[y * width + x] = (unsigned char)(sum + 0.5f);
}
