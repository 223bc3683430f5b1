; RUN: %ir %s -O0 --profile sm_80 | FileCheck %s --check-prefix=NV
; RUN: %ir %s -O0 --profile gfx90a | FileCheck %s --check-prefix=AMD

; Only a profile that names the pass runs it.
; RUN: echo '{"extends": "sm_80", "prelink_passes": []}' > %t.json
; RUN: %ir %s -O0 --profile %t.json | not grep __nv_

; NV:  call double @__nv_sin(double %x)
; AMD: call double @__ocml_sin_f64(double %x)
define double @sine(double %x) {
  %r = call double @llvm.sin(double %x)
  ret double %r
}

; NV:  call afn float @llvm.sin.f32(
; AMD: call afn float @llvm.sin.f32(
define float @rough_sine(float %x) {
  %r = call afn float @llvm.sin(float %x)
  ret float %r
}

; NV:  call float @__nv_expf(
; AMD: call float @llvm.exp.f32(
define float @exponential(float %x) {
  %r = call float @llvm.exp(float %x)
  ret float %r
}

; NV:      call void @__nv_sincosf(float %x, ptr [[SIN:%[0-9]+]], ptr [[COS:%[0-9]+]])
; NV-NEXT: [[S:%[0-9]+]] = load float, ptr [[SIN]]
; NV-NEXT: [[C:%[0-9]+]] = load float, ptr [[COS]]
; NV-NEXT: insertvalue {{.*}} [[S]], 0
; NV-NEXT: insertvalue {{.*}} [[C]], 1
; AMD:      [[S:%[0-9]+]] = call float @__ocml_sincos_f32(float %x, ptr addrspace(5) [[COS:%[0-9]+]])
; AMD-NEXT: [[C:%[0-9]+]] = load float, ptr addrspace(5) [[COS]]
; AMD-NEXT: insertvalue {{.*}} [[S]], 0
; AMD-NEXT: insertvalue {{.*}} [[C]], 1
define { float, float } @both(float %x) {
  %r = call { float, float } @llvm.sincos(float %x)
  ret { float, float } %r
}

; NV-COUNT-2:  call float @__nv_powf(
; AMD-COUNT-2: call float @__ocml_pow_f32(
define <2 x half> @powers(<2 x half> %x) {
  %r = call <2 x half> @llvm.pow(<2 x half> %x, <2 x half> %x)
  ret <2 x half> %r
}
