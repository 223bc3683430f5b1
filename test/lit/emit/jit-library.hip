// An exported function survives, can be inlined, and has no marker beside it.
// RUN: for flags in "-x hip" "-x hip -fgpu-rdc" "-x cuda"; do \
// RUN:   gpuir %s -o - -- %bare $flags | llvm-dis \
// RUN:     | FileCheck %s --implicit-check-not=cuid --implicit-check-not=noinline --implicit-check-not=optnone; done
// CHECK: define {{(hidden |dso_local )?}}{{(noundef )?}}float @halve(

// A code object is plain ELF, not a bundle.
// RUN: gpuir %s -o %t.hsaco -- %bare && llvm-readelf -h %t.hsaco | grep EM_AMDGPU

extern "C" __device__ float halve(float v) { return v * 0.5f; }
