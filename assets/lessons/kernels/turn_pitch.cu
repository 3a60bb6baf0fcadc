// The same quarter turn. The tile's rows now start pitch words apart.
//@ slider pitch = 32 in 32..40
//@ output grey [height, width]
//@ launch turn<<<cover(width, height), dim3(TILE, TILE)>>>(in, out, pitch, width, height)

#define TILE 32

__global__ void turn(const unsigned char* in, unsigned char* out,
                     int pitch, int width, int height) {
  __shared__ int tile[TILE * 40];
  int left = blockIdx.x * TILE, tx = threadIdx.x;
  int top = blockIdx.y * TILE, ty = threadIdx.y;

  // A warp writes a row of the tile...
  if (left + tx < width && top + ty < height)
    tile[ty * pitch + tx] = in[(top + ty) * width + left + tx];
  __syncthreads();

  // ...and reads a column, which becomes a row of the output.
  int x = left + ty, y = top + tx;
  if (x < width && y < height)
    out[x * height + (height - 1 - y)] = tile[tx * pitch + ty];
}
