// The first half of HOG: a histogram of gradient directions for each cell.
// A block takes a cell, and each thread casts one pixel's vote. The output
// shows each cell's bins side by side.
//@ slider cell = 8 in 4..16
//@ slider bins = 9 in 2..18
//@ output grey float [width / cell * bins, height / cell]
//@ launch hog<<<dim3(width / cell, height / cell), dim3(cell, cell)>>>(in, out, bins, width, height)
//@ compare hog --cell cell --bins bins within 0.001

#define MAX_BINS 18
#define PI 3.14159265358979323846

__global__ void hog(const unsigned char* in, float* out, int bins,
                    int width, int height) {
  __shared__ float hist[MAX_BINS];
  int thread = threadIdx.y * blockDim.x + threadIdx.x;
  int area = blockDim.x * blockDim.y;
  // A small cell has fewer threads than bins, hence the loop.
  for (int b = thread; b < bins; b += area) hist[b] = 0.0f;
  __syncthreads();

  // Only whole cells are launched, so (x, y) lies in the picture.
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int i = y * width + x;
  int gx = x > 0 && x < width - 1 ? in[i + 1] - in[i - 1] : 0;
  int gy = y > 0 && y < height - 1 ? in[i + width] - in[i - width] : 0;

  // Opposite gradients belong to one edge, so the bins repeat after half
  // a turn, and adding PI only keeps the angle from being negative.
  double angle = atan2((double)gy, (double)gx) + PI;
  // Angles such as 45 degrees can lie exactly between two bins. The 1e-9
  // sends them to the upper one, and needs a double's precision.
  int bin = (int)(angle / PI * bins + 0.5 + 1e-9) % bins;

  // Several threads may vote for one bin at once.
  atomicAdd(&hist[bin], sqrtf((float)(gx * gx + gy * gy)));
  __syncthreads();

  int cell = blockIdx.y * gridDim.x + blockIdx.x;
  for (int b = thread; b < bins; b += area)
    out[cell * bins + b] = hist[b] / area;
}
