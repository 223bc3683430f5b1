// RUN: %scratch
// RUN: for layout in loadable code none; do \
// RUN:   echo '{"extends": "gfx90a", "code_object": {"separate_segments": "'$layout'"}}' > p.json; \
// RUN:   gpuir %s --profile p.json -o $layout.hsaco -- -cl-std=CL2.0 && \
// RUN:   python3 %S/Inputs/code_object.py $layout.hsaco; done | FileCheck %s --match-full-lines
// CHECK:      shared pages: none; relocations and descriptor: right
// CHECK-NEXT: shared pages: data; relocations and descriptor: right
// CHECK-NEXT: shared pages: code data; relocations and descriptor: right
// RUN: gpuir %s -o default.hsaco -- -cl-std=CL2.0 && cmp default.hsaco loadable.hsaco

// RUN: for version in 4 5 6; do \
// RUN:   echo '{"extends": "gfx90a", "code_object": {"version": '$version'}}' > p.json; \
// RUN:   gpuir %s --profile p.json -o k.hsaco -- -cl-std=CL2.0 && llvm-readelf -h k.hsaco; \
// RUN: done | FileCheck %s --check-prefix=VERSION
// VERSION: ABI Version: 2
// VERSION: ABI Version: 3
// VERSION: ABI Version: 4

// RUN: gpuir %s --emit asm -o - -- -cl-std=CL2.0 | llvm-mc -triple amdgcn-amd-amdhsa -mcpu=gfx90a -filetype=obj -o k.o

global int counter = 5;
global int zeroed[64];
__attribute__((visibility("default"))) global int exported[4];
global int *global to_hidden = &zeroed[3];
global int *global to_exported = &exported[2];
constant int table[4] = {1, 2, 3, 4};

kernel void k(global int *o, int i) {
  *o = table[i] + counter++ + zeroed[i]++ + *to_hidden++ + *to_exported++;
}
