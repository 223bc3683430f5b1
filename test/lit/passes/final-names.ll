; RUN: %scratch && gpuir %s -O0 -o out.ll --report report.json && FileCheck %s < out.ll
; RUN: report renamed | FileCheck %s --check-prefix=REPORT
; RUN: %ir %s -O0 --no-cleanup | grep '^@.str ='

; The PTX has exactly these names.
; RUN: gpuir %s -O0 --emit ptx -o - | FileCheck %s --check-prefix=PTX
; RUN: exits 1 gpuir %s --no-cleanup --emit ptx -o - | grep "does not allow the name 'grid.spacing'"

target triple = "nvptx64-nvidia-cuda"

; CHECK: @"_$_str" = internal
; CHECK: @"_$_str_$_1" = internal {{.*}} i32 2
@"_$_str" = internal addrspace(1) global i32 1
@.str = internal addrspace(1) global i32 2

; CHECK: @"grid_$_spacing" = addrspace(1) global
; CHECK: @"temp_$C3__$A9_rature" = addrspace(1) global
; CHECK: @"_$39_lives_$_v2" = addrspace(1) global
@grid.spacing = addrspace(1) global i32 3
@"temp\C3\A9rature" = addrspace(1) global i32 4
@"9lives@v2" = addrspace(1) global i32 5

; CHECK: define internal void @"omp_outlined_$_1"()
; CHECK: define internal void @"omp_outlined_$_1_$_2"()
; CHECK: define internal void @"omp_outlined_$_1_$_2_$_3"()
define internal void @"omp_outlined_$_1"() { ret void }
define internal void @"omp_outlined_$_1_$_2"() { ret void }
define internal void @omp_outlined.1() { ret void }

; CHECK: define ptx_kernel void @"mesh_$_step"(
define ptx_kernel void @mesh.step() {
  store ptr addrspace(1) @"_$_str", ptr addrspace(1) @.str
  call void @"omp_outlined_$_1"()
  call void @"omp_outlined_$_1_$_2"()
  call void @omp_outlined.1()
  ret void
}

; REPORT: ".str": "_$_str_$_1", {{.*}} "mesh.step": "mesh_$_step", "omp_outlined.1": "omp_outlined_$_1_$_2_$_3"

; PTX-DAG: .u32 _$_str_$_1 = 2;
; PTX-DAG: .u32 temp_$C3__$A9_rature = 4;
; PTX-DAG: .func omp_outlined_$_1_$_2_$_3(
; PTX-DAG: .entry mesh_$_step(
