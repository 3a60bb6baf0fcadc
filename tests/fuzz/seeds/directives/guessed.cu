__global__ void __launch_bounds__(256) k(const char* in, char dst[], int w, int rows) {
  __shared__ float a[4][4], b;
  extern __shared__ int c[];
}
