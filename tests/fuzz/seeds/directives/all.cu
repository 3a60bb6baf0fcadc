#include "a.h"
//@ input rgb float
//@ output grey [width / 2, height] = 0
//@ slider size = 5 in 3..MOST step 2
//@ slider gain = 0.5f in 0.0..2.0
//@ buffer float mask[size * size] = gaussian(size)
//@ buffer unsigned char taps[3] = {1, 2, 1}
//@ launch k<3><<<cover(width, height), dim3(16, 16), 64>>>(in, out, mask);
//@ compare blur --size size --sigma "1" within (1 + 1) margin 2
#define MOST 9
/* //@ not this */ const int n = 1'000, c = '"';
