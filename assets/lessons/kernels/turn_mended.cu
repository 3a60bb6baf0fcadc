// A quarter turn clockwise, through a tile with no bank conflicts.
//@ output grey [height, width]
//@ launch turn<<<cover(width, height), dim3(TILE, TILE)>>>(in, out, width, height)

#define TILE 32

__global__ void turn(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  // The spare column is never used. It moves each row on by one bank.
  __shared__ int tile[TILE][TILE + 1];
  int left = blockIdx.x * TILE, tx = threadIdx.x;
  int top = blockIdx.y * TILE, ty = threadIdx.y;

  // A warp writes a row of the tile...
  if (left + tx < width && top + ty < height)
    tile[ty][tx] = in[(top + ty) * width + left + tx];
  __syncthreads();

  // ...and reads a column, which becomes a row of the output.
  int x = left + ty, y = top + tx;
  if (x < width && y < height)
    out[x * height + (height - 1 - y)] = tile[tx][ty];
}
