// Both of OpenMP's passes, and its runtime.
#include "host.h"

std::string settle(std::vector<Body> &All) {
  Body *Bodies = All.data();
  int Count = All.size();
  float Total = 0;
#pragma omp target teams distribute parallel for reduction(+ : Total)          \
    map(Bodies[0 : Count])
  for (int I = 0; I < Count; ++I)
    Total += Bodies[I].Mass;
#pragma omp target teams distribute map(Bodies[0 : Count])
  for (int I = 0; I < Count; ++I) {
    float Share = std::min(Bodies[I].Mass / Total, 0.5F);
#pragma omp parallel for
    for (int Axis = 0; Axis < 3; ++Axis)
      Bodies[I].Place[Axis] *= Share;
  }
  return describe(All);
}
