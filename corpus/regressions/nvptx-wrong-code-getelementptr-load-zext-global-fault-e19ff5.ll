; VERDICT: wrong-code
; SIGNATURE: wrong-code: nvptx fault [getelementptr, load, zext, global]
; SYMPTOM: wrong-code: nvptx fault
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_89 < %s

@data = global i1 true, align 1

define i32 @test(ptr %ptr) {
entry:
  %load = load i1, ptr @data, align 1
  %zext = zext i1 %load to i32
  %gep = getelementptr i32, ptr %ptr, i32 %zext
  %load1 = load i32, ptr %gep, align 4
  ret i32 %load1
}
