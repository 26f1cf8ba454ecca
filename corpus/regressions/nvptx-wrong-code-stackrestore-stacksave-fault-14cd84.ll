; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx fault [stackrestore, stacksave]
; SYMPTOM: wrong-code: nvptx fault
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 < %s

define i1 @test(i32 %a, i1 %cond) {
entry:
  %stacksave = call ptr @llvm.stacksave.p0()
  %alloca = alloca i1, i32 %a, align 1
  store i1 %cond, ptr %alloca, align 1
  %load = load volatile i1, ptr %alloca, align 1
  call void @llvm.stackrestore.p0(ptr %stacksave)
  ret i1 %load
}

declare ptr @llvm.stacksave.p0()

declare void @llvm.stackrestore.p0(ptr)
