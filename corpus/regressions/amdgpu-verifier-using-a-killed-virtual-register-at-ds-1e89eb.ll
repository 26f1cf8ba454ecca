; VERDICT: verifier
; SIGNATURE: Bad machine code: Using a killed virtual register at DS_GWS_INIT after Live Variable Analysis
; SYMPTOM: Bad machine code: Using a killed virtual register at DS_GWS_INIT after Live Variable Analysis
; PASS: Live Variable Analysis
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -mattr=+wavefrontsize64 -verify-machineinstrs < %s

define void @test(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, <8 x i32> %f) {
entry:
  %image = call i32 @llvm.amdgcn.image.atomic.cmpswap.2darray.i32.i32.v8i32(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, <8 x i32> %f, i32 0, i32 0)
  call void @llvm.amdgcn.ds.gws.init(i32 %image, i32 %image)
  ret void
}

declare i32 @llvm.amdgcn.image.atomic.cmpswap.2darray.i32.i32.v8i32(i32, i32, i32, i32, i32, <8 x i32>, i32, i32)

declare void @llvm.amdgcn.ds.gws.init(i32, i32)
