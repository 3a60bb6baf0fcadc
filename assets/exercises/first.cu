// The negative of a picture. So far only one corner is done.
//@ launch negative<<<cover(width, height), dim3(16, 16)>>>(in, out, width, height)

__global__ void negative(const unsigned char* in, unsigned char* out,
                         int width, int height) {
  // threadIdx is a thread's place in its block, blockIdx is the block's
  // place in the grid, and blockDim is the size of a block.
  int x = threadIdx.x;
  int y = threadIdx.y;

  // The rows lie one after another in memory.
  out[y * width + x] = 255 - in[y * width + x];
}
