; VERDICT: crash
; SIGNATURE: SIGSEGV in IRTranslator at VectorType::get
; SYMPTOM: SIGSEGV in IRTranslator at VectorType::get
; PASS: IRTranslator
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -mattr=+wavefrontsize64 -global-isel < %s

define { float, i32 } @test(i32 %a, i32 %b, <8 x i32> %c) {
entry:
  %image = call { float, i32 } @llvm.amdgcn.image.load.2darraymsaa.sl_f32i32s.i32.v8i32(i32 2, i32 0, i32 %a, i32 %b, i32 0, <8 x i32> %c, i32 1, i32 0)
  %image1 = call { float, i32 } @llvm.amdgcn.image.load.2darraymsaa.sl_f32i32s.i32.v8i32(i32 2, i32 0, i32 %a, i32 %b, i32 0, <8 x i32> %c, i32 1, i32 0)
  ret { float, i32 } %image1
}

declare { float, i32 } @llvm.amdgcn.image.load.2darraymsaa.sl_f32i32s.i32.v8i32(i32, i32, i32, i32, i32, <8 x i32>, i32, i32)
