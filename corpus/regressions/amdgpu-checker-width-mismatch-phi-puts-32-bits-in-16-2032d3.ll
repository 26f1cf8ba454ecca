; VERDICT: checker
; SIGNATURE: width mismatch: PHI puts 32 bits in 16 after si-fix-sgpr-copies
; SYMPTOM: width mismatch: PHI puts 32 bits in 16 after si-fix-sgpr-copies
; PASS: SI Fix SGPR copies
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O0 < %s

define void @test(i1 %cond, i16 %a) {
entry:
  br label %bb

bb:
  %add = add i16 0, 0
  br i1 %cond, label %bb, label %bb1

bb1:
  %cmp = icmp eq i16 %a, %add
  br i1 %cmp, label %exit, label %exit

exit:
  ret void
}
