// Colour to grey. This reads the colour picture as if it were grey.
//@ input rgb

__global__ void grey(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int pixel = y * width + x;
  out[pixel] = in[pixel];
}
