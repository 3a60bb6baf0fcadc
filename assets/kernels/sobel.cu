// The Sobel gradient: how fast the grey changes at each pixel. The gain is
// a percentage.
//@ slider gain = 50 in 1..400
//@ compare sobel --gain gain

__global__ void sobel(const unsigned char* in, unsigned char* out,
                      int gain, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  // At an edge, the neighbour on the other side stands in for the missing
  // one. The min and max are for a picture that is one pixel across.
  int left = x > 0 ? x - 1 : min(1, width - 1);
  int right = x < width - 1 ? x + 1 : max(x - 1, 0);
  int up = y > 0 ? y - 1 : min(1, height - 1);
  int down = y < height - 1 ? y + 1 : max(y - 1, 0);
  const unsigned char* above = in + up * width;
  const unsigned char* here = in + y * width;
  const unsigned char* below = in + down * width;

  // A difference along one axis, smoothed by 1 2 1 along the other.
  int gx = (above[right] + 2 * here[right] + below[right]) -
           (above[left] + 2 * here[left] + below[left]);
  int gy = (below[left] + 2 * below[x] + below[right]) -
           (above[left] + 2 * above[x] + above[right]);

  int length = (int)rintf(sqrtf((float)(gx * gx + gy * gy)));
  // Clamp, or the strongest edges would wrap around to dark.
  out[y * width + x] = min((length * gain + 50) / 100, 255);
}
