// Turns the picture upside down in place: out starts as a copy of it.
//@ output grey = in

__global__ void flip(unsigned char* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  bool inside = x < width && y < height;

  unsigned char value = 0;
  if (inside) value = out[(height - 1 - y) * width + x];
  __syncthreads();
  if (inside) out[y * width + x] = value;
}
