// Flips the picture from left to right. A warp takes 32 pixels of a row.
//@ launch flip<<<cover(width, height), dim3(32, 8)>>>(in, out, width, height)

__global__ void flip(const unsigned char* in, unsigned char* out,
                     int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  // The lanes read backwards, which costs nothing: what counts is which
  // sectors a warp touches, and not in which order.
  unsigned char value = in[y * width + (width - 1 - x)];
  out[y * width + x] = value;
}
