// The negative of a picture, with one thread for each pixel.
//@ launch negative<<<cover(width, height), dim3(16, 16)>>>(in, out, width, height)

__global__ void negative(const unsigned char* in, unsigned char* out,
                         int width, int height) {
  // Skip the blocks before this one, and then count within it.
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // The grid is made of whole blocks, so it can be larger than needed.
  if (x >= width || y >= height) return;

  // The rows lie one after another in memory.
  out[y * width + x] = 255 - in[y * width + x];
}
