; A variable's operands come before it in their own order, not in that of their addresses.
; RUN: for run in 1 2 3 4 5; do gpuir %s --profile sm_80 --cache off --emit ptx -o - | FileCheck %s; done
; CHECK:      .u32 c =
; CHECK-NEXT: .u32 a =
; CHECK-NEXT: .u32 d =
; CHECK-NEXT: .u32 b =
; CHECK-NEXT: table[4] = {c, a, d, b};

target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) global [4 x ptr addrspace(1)]
  [ptr addrspace(1) @c, ptr addrspace(1) @a, ptr addrspace(1) @d, ptr addrspace(1) @b]
@a = addrspace(1) global i32 1
@b = addrspace(1) global i32 2
@c = addrspace(1) global i32 3
@d = addrspace(1) global i32 4
