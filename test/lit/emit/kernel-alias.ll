; RUN: gpuir %s --profile sm_80 --emit ptx -o - | FileCheck %s --check-prefix=NV --implicit-check-not=fill_impl
; NV-DAG: .visible .entry fill(
; NV-DAG: .visible .entry also_fill(

; RUN: sed 's/ptx_kernel/amdgpu_kernel/' %s > %t.ll && gpuir %t.ll --profile gfx90a -o %t.hsaco
; RUN: llvm-nm -D %t.hsaco | FileCheck %s --check-prefix=AMD --implicit-check-not=fill_impl
; AMD: R also_fill.kd
; AMD: R fill.kd

@fill = alias void (ptr addrspace(1)), ptr @fill_impl
@also_fill = alias void (ptr addrspace(1)), ptr @fill_impl
define internal ptx_kernel void @fill_impl(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}
