// y = a * x + y, offloaded with OpenMP.
void saxpy(float a, const float *x, float *y, int n) {
#pragma omp target teams distribute parallel for map(to : x[0:n]) map(y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] += a * x[i];
}
