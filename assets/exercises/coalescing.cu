// Flips the picture from left to right. Each thread walks along a row.
//@ launch flip<<<cover(height), 64>>>(in, out, width, height)

__global__ void flip(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  int y = blockIdx.x * blockDim.x + threadIdx.x;
  if (y >= height) return;

  for (int x = 0; x < width; ++x) {
    unsigned char value = in[y * width + (width - 1 - x)];
    out[y * width + x] = value;
  }
}
