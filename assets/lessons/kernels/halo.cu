// A 5x5 Gaussian blur, from a tile in shared memory.
//@ launch blur<<<cover(width, height), dim3(TILE, TILE)>>>(in, out, width, height)
//@ compare blur --size 5

#define TILE 16
#define HALO 2
#define SIDE (TILE + 2 * HALO)

__constant__ int weight[5] = {1, 4, 6, 4, 1};

// Reflects an index at the edges of 0 .. n - 1, as in  c b | a b c.
__device__ int mirror(int i, int n) {
  if (n == 1) return 0;
  while (i < 0 || i >= n) i = i < 0 ? -i : 2 * (n - 1) - i;
  return i;
}

__global__ void blur(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  // tile[j][i] is for the pixel (left + i, top + j).
  __shared__ unsigned char tile[SIDE][SIDE];
  int left = blockIdx.x * TILE - HALO, tx = threadIdx.x;
  int top = blockIdx.y * TILE - HALO, ty = threadIdx.y;

  // Each thread copies its own pixel.
  int j = ty + HALO, i = tx + HALO;
  int row = mirror(top + j, height), col = mirror(left + i, width);
  tile[j][i] = in[row * width + col];
  __syncthreads();

  int sum = 0;
  for (int v = 0; v < 5; ++v) {
    for (int u = 0; u < 5; ++u)
      sum += weight[v] * weight[u] * tile[ty + v][tx + u];
  }
  int x = left + HALO + tx, y = top + HALO + ty;
  if (x < width && y < height) out[y * width + x] = (sum + 128) / 256;
}
