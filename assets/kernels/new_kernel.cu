// Your kernel. Change anything: the picture follows as you type.
// Try 255 - value, or in[y * width + x / 8 * 8].
//
// Comments that begin with //@ say how to run it.
//@ slider gain = 1.5 in 0..4
//@ launch k<<<cover(width, height), dim3(16, 16)>>>(in, out, gain, width, height)
//
// cover() gives enough blocks for that many threads. Other lines to try:
//   //@ input rgb                  three bytes a pixel in "in"
//   //@ output rgb                 and in "out"
//   //@ buffer int bins[256] = 0   more global memory
//   //@ compare blur --size 3      check against a built-in operation

__global__ void k(const unsigned char* in, unsigned char* out,
                  float gain, int width, int height) {
  // Every thread runs this code, each for a pixel of its own.
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // The last blocks may hang over the picture's edge.
  if (x >= width || y >= height) return;

  float value = in[y * width + x] * gain;
  out[y * width + x] = (unsigned char)fminf(value, 255.0f);
}
