// Counts the pixels in 8 ranges of grey, and draws the counts as bars.
//@ buffer int bins[BINS] = 0
//@ launch count<<<cover(width * height), 256>>>(in, bins, width * height)
//@ launch draw<<<cover(width, height), dim3(32, 8)>>>(in, out, bins, width, height)

#define BINS 8

__global__ void count(const unsigned char* in, int* bins, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[in[i] * BINS / 256], 1);
}

// A bar as tall as the picture stands for half of all the pixels.
__global__ void draw(const unsigned char* in, unsigned char* out,
                     const int* bins, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int bar = 2 * bins[x * BINS / width] / width;
  int shade = in[y * width + x] / 2;
  out[y * width + x] = height - y <= bar ? shade + 128 : shade;
}
