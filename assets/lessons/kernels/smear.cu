// Smears the even rows sideways, and the odd rows up and down.
//@ launch smear<<<cover(width, height), dim3(16, 16)>>>(in, out, width, height)

#define REACH 7

__global__ void smear(const unsigned char* in, unsigned char* out,
                      int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int sum = 0;
  if (y % 2 == 0) {
    for (int k = -REACH; k <= REACH; ++k)
      sum += in[y * width + min(max(x + k, 0), width - 1)];
  } else {
    for (int k = -REACH; k <= REACH; ++k)
      sum += in[min(max(y + k, 0), height - 1) * width + x];
  }
  out[y * width + x] = sum / (2 * REACH + 1);
}
