; VERDICT: verifier
; SIGNATURE: Bad machine code: Operand has incorrect register class. at SCRATCH_STORE_DWORD_SADDR after Prologue/Epilogue Insertion & Frame Finalization
; SYMPTOM: Bad machine code: Operand has incorrect register class. at SCRATCH_STORE_DWORD_SADDR after Prologue/Epilogue Insertion & Frame Finalization
; PASS: Prologue/Epilogue Insertion & Frame Finalization
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1100 -O0 -verify-machineinstrs < %s

define amdgpu_cs_chain void @test(i32 %a, ptr %ptr, ptr inreg %ptr1, i32 inreg %b, i32 inreg %c, i32 %d) #0 {
entry:
  store i32 %a, ptr %ptr, align 4
  call void (ptr, i32, i32, i32, i32, ...) @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr %ptr1, i32 %b, i32 inreg %c, i32 %d, i32 0)
  unreachable
}

declare void @llvm.amdgcn.cs.chain.p0.i32.i32.i32(ptr, i32, i32, i32, i32, ...)

attributes #0 = { "frame-pointer"="all" }
