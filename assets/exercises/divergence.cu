// Even columns take the darkest pixel nearby in their column, and odd
// columns take the mean of the pixels nearby in their row.
//@ launch weave<<<cover(width, height), dim3(64, 4)>>>(in, out, width, height)

#define REACH 7

__global__ void weave(const unsigned char* in, unsigned char* out,
                      int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int value;
  if (x % 2 == 0) {
    value = 255;
    for (int k = -REACH; k <= REACH; ++k) {
      int row = min(max(y + k, 0), height - 1);
      value = min(value, in[row * width + x]);
    }
  } else {
    int sum = 0;
    for (int k = -REACH; k <= REACH; ++k) {
      int col = min(max(x + k, 0), width - 1);
      sum += in[y * width + col];
    }
    value = sum / (2 * REACH + 1);
  }
  out[y * width + x] = value;
}
