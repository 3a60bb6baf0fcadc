// Pixels above the picture's mean turn white, and the others black. Only
// sum() and its launch line need work.
//@ buffer unsigned total[1] = 0
//@ launch sum<<<cover(width * height), BLOCK>>>(in, total, width * height)
//@ launch split<<<cover(width * height), BLOCK>>>(in, out, total, width * height)

#define BLOCK 256

__global__ void sum(const unsigned char* in, unsigned* total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, in[i]);
}

__global__ void split(const unsigned char* in, unsigned char* out,
                      const unsigned* total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i] > *total / n ? 255 : 0;
}
