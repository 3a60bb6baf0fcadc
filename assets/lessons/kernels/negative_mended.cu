// The negative of a picture. A warp takes 32 neighbours in a row.
//@ launch negative<<<cover(width, height), dim3(32, 8)>>>(in, out, width, height)

__global__ void negative(const unsigned char* in, unsigned char* out,
                         int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  unsigned char value = in[y * width + x];
  out[y * width + x] = 255 - value;
}
