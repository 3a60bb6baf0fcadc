// Histogram equalization. Only count() and its launch line need work.
//@ buffer int hist[256] = 0
//@ buffer uchar table[256]
//@ launch count<<<cover(width * height), 256>>>(in, hist, width * height)
//@ launch scan<<<1, 256>>>(hist, table, width * height)
//@ launch map<<<cover(width * height), 256>>>(in, out, table, width * height)
//@ compare equalize

__global__ void count(const unsigned char* in, int* hist, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&hist[in[i]], 1);
}

// Turns the histogram into a table of new grey levels.
__global__ void scan(const int* hist, unsigned char* table, int n) {
  __shared__ int cdf[256];  // the number of pixels up to each level
  __shared__ int darkest;   // the number at the darkest level present
  int t = threadIdx.x;
  int own = hist[t];
  cdf[t] = own;
  __syncthreads();

  // A prefix sum: each round doubles the number of bins in an element.
  for (int reach = 1; reach < 256; reach *= 2) {
    int before = t >= reach ? cdf[t - reach] : 0;
    __syncthreads();  // all read the old sums before any writes a new one
    cdf[t] += before;
    __syncthreads();
  }

  // This holds for one thread only.
  if (own > 0 && cdf[t] == own) darkest = own;
  __syncthreads();

  if (darkest == n) {
    table[t] = t;  // a flat picture has nothing to spread
  } else {
    float scale = 255.0f / (n - darkest);
    table[t] = (unsigned char)rintf(max(cdf[t] - darkest, 0) * scale);
  }
}

__global__ void map(const unsigned char* in, unsigned char* out,
                    const unsigned char* table, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = table[in[i]];
}
