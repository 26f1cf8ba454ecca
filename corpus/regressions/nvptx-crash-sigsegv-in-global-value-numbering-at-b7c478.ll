; VERDICT: crash
; SIGNATURE: SIGSEGV in Global Value Numbering at BasicBlock::moveAfter
; SYMPTOM: SIGSEGV in Global Value Numbering at BasicBlock::moveAfter
; PASS: Global Value Numbering
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_120 -O3 < %s

define ptx_kernel void @test(ptr byval(<2 x i32>) %ptr, <2 x i32> %a) {
entry:
  %gep = getelementptr i32, ptr %ptr, <2 x i32> %a
  %elt = extractelement <2 x ptr> %gep, i32 0
  ret void
}
