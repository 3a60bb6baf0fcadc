// A 3x3 blur that looks right, until you look at its edges.
//@ compare blur --size 3

__constant__ int weight[3] = {1, 2, 1};

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;

  int sum = 0;
  for (int j = 0; j < 3; ++j) {
    int row = y + j - 1;
    for (int i = 0; i < 3; ++i) {
      int col = x + i - 1;
      sum += weight[j] * weight[i] * in[row * width + col];
    }
  }
  // The weights sum to 16, and adding 8 rounds.
  out[y * width + x] = (sum + 8) / 16;
}
