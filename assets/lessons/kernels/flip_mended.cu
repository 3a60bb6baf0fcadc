// Turns the picture upside down, a tile at a time, with no race.
//@ launch flip<<<cover(width, height), dim3(TILE, TILE)>>>(in, out, width, height)

#define TILE 16

__global__ void flip(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  __shared__ unsigned char tile[TILE][TILE];
  int tx = threadIdx.x, x = blockIdx.x * TILE + tx;
  int ty = threadIdx.y, top = blockIdx.y * TILE;

  if (x < width && top + ty < height)
    tile[ty][tx] = in[(top + ty) * width + x];
  // Outside the if, so that every thread of the block reaches it.
  __syncthreads();

  // The first row of threads takes the tile's last row, and so on.
  int j = TILE - 1 - ty;
  if (x < width && top + j < height)
    out[(height - 1 - top - j) * width + x] = tile[j][tx];
}
