// Colour to grey.
//@ input rgb

__global__ void grey(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int pixel = y * width + x;
  // Each pixel before this one takes three bytes of the input.
  float red = in[3 * pixel];
  float green = in[3 * pixel + 1];
  float blue = in[3 * pixel + 2];
  // The eye is most sensitive to green, so green weighs most.
  float level = 0.299f * red + 0.587f * green + 0.114f * blue;
  out[pixel] = (unsigned char)(level + 0.5f);
}
