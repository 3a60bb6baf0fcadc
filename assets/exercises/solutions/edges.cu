// A 3x3 blur that mirrors the picture at its edges.
//@ compare blur --size 3

__constant__ int weight[3] = {1, 2, 1};

// Reflects an index at the edges of 0 .. n - 1, as in  c b | a b c.
__device__ int mirror(int i, int n) {
  if (n == 1) return 0;
  while (i < 0 || i >= n) i = i < 0 ? -i : 2 * (n - 1) - i;
  return i;
}

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // Two edges need care: the grid's, here, and the neighbourhood's, below.
  if (x >= width || y >= height) return;

  int sum = 0;
  for (int j = 0; j < 3; ++j) {
    int row = mirror(y + j - 1, height);
    for (int i = 0; i < 3; ++i) {
      int col = mirror(x + i - 1, width);
      sum += weight[j] * weight[i] * in[row * width + col];
    }
  }
  // The weights sum to 16, and adding 8 rounds.
  out[y * width + x] = (sum + 8) / 16;
}
