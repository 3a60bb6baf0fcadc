// A 3x3 blur from a tile in shared memory.
//@ launch blur<<<cover(width, height), dim3(TILE, TILE)>>>(in, out, width, height)
//@ compare blur --size 3

#define TILE 16
#define SIDE (TILE + 2)

__constant__ int weight[3] = {1, 2, 1};

// Reflects an index at the edges of 0 .. n - 1, as in  c b | a b c.
__device__ int mirror(int i, int n) {
  if (n == 1) return 0;
  while (i < 0 || i >= n) i = i < 0 ? -i : 2 * (n - 1) - i;
  return i;
}

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  __shared__ unsigned char tile[SIDE][SIDE];
  int left = blockIdx.x * TILE, tx = threadIdx.x;
  int top = blockIdx.y * TILE, ty = threadIdx.y;
  int x = left + tx, y = top + ty;

  // The threads share out the tile, with its halo of one pixel.
  for (int k = ty * TILE + tx; k < SIDE * SIDE; k += TILE * TILE) {
    int row = mirror(top - 1 + k / SIDE, height);
    int col = mirror(left - 1 + k % SIDE, width);
    tile[k / SIDE][k % SIDE] = in[row * width + col];
  }
  // Every thread reads what others have written, so all must wait.
  __syncthreads();
  // A thread with no pixel still had its share of the tile to fill, and
  // had to reach the barrier. Only now may it leave.
  if (x >= width || y >= height) return;

  int sum = 0;
  for (int j = 0; j < 3; ++j) {
    for (int i = 0; i < 3; ++i)
      sum += weight[j] * weight[i] * tile[ty + j][tx + i];
  }
  out[y * width + x] = (sum + 8) / 16;
}
