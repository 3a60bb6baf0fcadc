// The negative of a picture. It is right, but wasteful.
//@ launch negative<<<cover(height, width), dim3(32, 8)>>>(in, out, width, height)

__global__ void negative(const unsigned char* in, unsigned char* out,
                         int width, int height) {
  int y = blockIdx.x * blockDim.x + threadIdx.x;
  int x = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  unsigned char value = in[y * width + x];
  out[y * width + x] = 255 - value;
}
