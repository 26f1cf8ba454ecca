; VERDICT: crash
; SIGNATURE: SIGSEGV in Replace occurrences of __nvvm_reflect() calls with 0/1 at ConstantFoldInsertElementInstruction
; SYMPTOM: SIGSEGV in Replace occurrences of __nvvm_reflect() calls with 0/1 at ConstantFoldInsertElementInstruction
; PASS: Replace occurrences of __nvvm_reflect() calls with 0/1
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 -mattr=+ptx88 < %s

@data = addrspace(4) constant [17 x i8] c"__CUDA_PREC_SQRT\00", align 1

define <2 x i1> @test() {
entry:
  %reflect = call i32 @llvm.nvvm.reflect(ptr addrspacecast (ptr addrspace(4) @data to ptr))
  %cmp = icmp eq i32 %reflect, 0
  %ins = insertelement <2 x i1> zeroinitializer, i1 %cmp, i32 0
  %ins1 = insertelement <2 x i1> %ins, i1 %cmp, i32 1
  ret <2 x i1> %ins1
}

declare i32 @llvm.nvvm.reflect(ptr)
