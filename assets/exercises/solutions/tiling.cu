// A Gaussian blur in which a block fetches its neighbourhood once.
//@ slider size = 7 in 3..9 step 2
//@ buffer float mask[size * size] = gaussian(size)
//@ launch blur<<<cover(width, height), dim3(TILE, TILE)>>>(in, out, size, width, height)
//@ compare blur --size size

#define TILE 16
#define MAX_SIZE 9
#define MAX_SIDE (TILE + MAX_SIZE - 1)

__constant__ float mask[MAX_SIZE * MAX_SIZE];

// Reflects an index at the edges of 0 .. n - 1, as in  c b | a b c.
__device__ int mirror(int i, int n) {
  if (n == 1) return 0;
  while (i < 0 || i >= n) i = i < 0 ? -i : 2 * (n - 1) - i;
  return i;
}

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int size, int width, int height) {
  __shared__ unsigned char tile[MAX_SIDE][MAX_SIDE];
  int radius = size / 2;
  int side = TILE + 2 * radius;
  int left = blockIdx.x * TILE - radius;
  int top = blockIdx.y * TILE - radius;

  // Mirroring while copying leaves the blur itself with no special cases.
  int thread = threadIdx.y * TILE + threadIdx.x;
  for (int k = thread; k < side * side; k += TILE * TILE) {
    int row = mirror(top + k / side, height);
    int col = mirror(left + k % side, width);
    tile[k / side][k % side] = in[row * width + col];
  }
  __syncthreads();

  int x = blockIdx.x * TILE + threadIdx.x;
  int y = blockIdx.y * TILE + threadIdx.y;
  if (x >= width || y >= height) return;

  float sum = 0.0f;
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < size; ++i)
      sum += mask[j * size + i] * tile[threadIdx.y + j][threadIdx.x + i];
  }
  out[y * width + x] = (unsigned char)(sum + 0.5f);
}
