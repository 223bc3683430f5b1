; RUN: %ir %s -O0 | FileCheck %s --implicit-check-not=@dead
; RUN: %ir %s -O0 --no-cleanup | grep '@dead' | count 7
; RUN: %ir %s -O3 | grep 'define internal amdgpu_kernel void @local_kernel'

source_filename = "input"
target triple = "amdgcn-amd-amdhsa"

; CHECK: @looked_up = weak_odr protected
; CHECK: @pinned = internal
@looked_up = weak_odr protected addrspace(1) global i32 0
@pinned = internal addrspace(1) global i32 0
@llvm.compiler.used = appending global [1 x ptr addrspace(1)] [ptr addrspace(1) @pinned]
@dead_table = internal addrspace(1) constant ptr @dead_ping

declare void @dead_declaration()
define internal void @dead_ping() {
  call void @dead_pong()
  ret void
}
define internal void @dead_pong() {
  call void @dead_ping()
  call void @dead_declaration()
  ret void
}

; CHECK: define linkonce_odr void @exported_inline(
; CHECK: define internal void @helper(
; CHECK: define internal amdgpu_kernel void @local_kernel(
define linkonce_odr void @exported_inline() {
  call void @helper()
  ret void
}
define internal void @helper() { ret void }
define internal amdgpu_kernel void @local_kernel() { ret void }
