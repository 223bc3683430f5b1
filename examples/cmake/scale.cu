#include "gain.h"

__global__ void scale(int *values) { values[threadIdx.x] = values[threadIdx.x] * GAIN + OFFSET; }
