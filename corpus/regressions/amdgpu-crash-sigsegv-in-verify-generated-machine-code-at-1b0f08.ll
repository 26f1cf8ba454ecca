; VERDICT: crash
; SIGNATURE: SIGSEGV in Verify generated machine code at MachineVerifier::checkLivenessAtUse
; SYMPTOM: SIGSEGV in Verify generated machine code at MachineVerifier::checkLivenessAtUse
; PASS: Verify generated machine code
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx803 -verify-machineinstrs < %s

define amdgpu_hs float @test(i32 inreg %a, <8 x i32> %b, <8 x i32> %c, ptr %ptr) {
entry:
  call void @llvm.amdgcn.init.exec.from.input(i32 %a, i32 8)
  %image = call float @llvm.amdgcn.image.load.mip.3d.f32.i32.v8i32(i32 2, i32 %a, i32 0, i32 0, i32 %a, <8 x i32> %b, i32 0, i32 2)
  %image1 = call float @llvm.amdgcn.image.load.mip.3d.f32.i32.v8i32(i32 8, i32 %a, i32 0, i32 0, i32 %a, <8 x i32> %c, i32 0, i32 2)
  store float %image, ptr %ptr, align 4
  ret float %image1
}

declare float @llvm.amdgcn.image.load.mip.3d.f32.i32.v8i32(i32, i32, i32, i32, i32, <8 x i32>, i32, i32)

declare void @llvm.amdgcn.init.exec.from.input(i32, i32)
