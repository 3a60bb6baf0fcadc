// Pixels above the picture's mean turn white, and the others black.
//@ buffer unsigned total[1] = 0
//@ launch sum<<<cover(width * height), BLOCK>>>(in, total, width * height)
//@ launch split<<<cover(width * height), BLOCK>>>(in, out, total, width * height)

#define BLOCK 256

__global__ void sum(const unsigned char* in, unsigned* total, int n) {
  __shared__ unsigned part[BLOCK];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  // A thread with no pixel adds 0, and stays for the barriers.
  part[t] = i < n ? in[i] : 0;
  __syncthreads();

  // Each round adds the upper half to the lower. The threads at work are
  // neighbours, so whole warps fall idle and no two lanes share a bank.
  for (int half = BLOCK / 2; half > 0; half /= 2) {
    if (t < half) part[t] += part[t + half];
    __syncthreads();
  }
  if (t == 0) atomicAdd(total, part[0]);
}

__global__ void split(const unsigned char* in, unsigned char* out,
                      const unsigned* total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] > *total / n ? 255 : 0;
}
