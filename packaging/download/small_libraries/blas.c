// The four BLAS routines that LIBLINEAR calls. Debian's source of it has none, and a whole BLAS would add
// tens of megabytes for loops that take a negligible share of training.
#include <math.h>

double ddot_(const int* n, const double* x, const int* x_step, const double* y, const int* y_step) {
  double sum = 0;
  for (int i = 0; i < *n; ++i) sum += x[i * *x_step] * y[i * *y_step];
  return sum;
}

double dnrm2_(const int* n, const double* x, const int* step) {
  return sqrt(ddot_(n, x, step, x, step));
}

int daxpy_(const int* n, const double* factor, const double* x, const int* x_step, double* y,
           const int* y_step) {
  for (int i = 0; i < *n; ++i) y[i * *y_step] += *factor * x[i * *x_step];
  return 0;
}

int dscal_(const int* n, const double* factor, double* x, const int* step) {
  for (int i = 0; i < *n; ++i) x[i * *step] *= *factor;
  return 0;
}
