// The median of each pixel's neighbourhood. It removes specks and keeps
// edges sharp. Past the picture's edge, the last pixel is repeated.
//@ slider size = 3 in 3..7 step 2

#define MAX_SIZE 7

__global__ void median(const unsigned char* in, unsigned char* out,
                       int size, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  unsigned char window[MAX_SIZE * MAX_SIZE];
  int radius = size / 2;
  int n = 0;
  for (int j = -radius; j <= radius; ++j) {
    int row = min(max(y + j, 0), height - 1);
    for (int i = -radius; i <= radius; ++i) {
      int col = min(max(x + i, 0), width - 1);
      window[n++] = in[row * width + col];
    }
  }

  // The median is the highest level with at most n / 2 pixels below it.
  // A search finds it bit by bit, in the same steps for every lane. An
  // insertion sort's steps depend on the pixels, and would split the warp.
  int level = 0;
  for (int bit = 128; bit > 0; bit /= 2) {
    int below = 0;
    for (int k = 0; k < n; ++k) below += window[k] < level + bit;
    if (below <= n / 2) level += bit;
  }
  out[y * width + x] = level;
}
