#pragma once

// Marks a formula that the CPU and the GPU both run.
#ifdef __CUDACC__
#define KS_HOST_DEVICE __host__ __device__
#else
#define KS_HOST_DEVICE
#endif
