// A Gaussian blur in which every thread fetches its own neighbourhood.
//@ slider size = 7 in 3..9 step 2
//@ buffer float mask[size * size] = gaussian(size)
//@ launch blur<<<cover(width, height), dim3(TILE, TILE)>>>(in, out, size, width, height)
//@ compare blur --size size

#define TILE 16
#define MAX_SIZE 9

__constant__ float mask[MAX_SIZE * MAX_SIZE];

// Reflects an index at the edges of 0 .. n - 1, as in  c b | a b c.
__device__ int mirror(int i, int n) {
  if (n == 1) return 0;
  while (i < 0 || i >= n) i = i < 0 ? -i : 2 * (n - 1) - i;
  return i;
}

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int size, int width, int height) {
  int radius = size / 2;
  int x = blockIdx.x * TILE + threadIdx.x;
  int y = blockIdx.y * TILE + threadIdx.y;
  if (x >= width || y >= height) return;

  float sum = 0.0f;
  for (int j = 0; j < size; ++j) {
    int row = mirror(y + j - radius, height);
    for (int i = 0; i < size; ++i) {
      int col = mirror(x + i - radius, width);
      sum += mask[j * size + i] * in[row * width + col];
    }
  }
  out[y * width + x] = (unsigned char)(sum + 0.5f);
}
