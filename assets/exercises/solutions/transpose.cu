// Swaps rows and columns. It goes through a tile, so that both the reads
// and the writes of global memory run along rows.
//@ input grey float
//@ output grey float [height, width]
//@ launch transpose<<<cover(width, height), dim3(TILE, TILE)>>>(in, out, width, height)

#define TILE 32

__global__ void transpose(const float* in, float* out, int width,
                          int height) {
  // The spare column starts each row one bank further on, so that a
  // column's 32 words lie in 32 banks.
  __shared__ float tile[TILE][TILE + 1];
  int left = blockIdx.x * TILE, tx = threadIdx.x;
  int top = blockIdx.y * TILE, ty = threadIdx.y;

  if (left + tx < width && top + ty < height)
    tile[ty][tx] = in[(top + ty) * width + left + tx];
  __syncthreads();

  // The output has width rows, each of height pixels.
  if (top + tx < height && left + ty < width)
    out[(left + ty) * height + top + tx] = tile[tx][ty];
}
