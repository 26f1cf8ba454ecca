; VERDICT: hang
; SIGNATURE: no result in GPU Load and Store Vectorizer [lshr]
; SYMPTOM: no result in GPU Load and Store Vectorizer
; PASS: GPU Load and Store Vectorizer
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 < %s

define i32 @test(ptr %ptr) {
entry:
  %gep = getelementptr i32, ptr %ptr, i32 1
  %load = load i32, ptr %gep, align 4
  %zext = zext i32 %load to i64
  %lshr = lshr i64 %zext, 59
  %gep1 = getelementptr i32, ptr %ptr, i32 -8176
  %gep2 = getelementptr i32, ptr %gep1, i64 %lshr
  %gep3 = getelementptr i32, ptr %gep2, i32 8176
  %load1 = load i32, ptr %gep3, align 4
  ret i32 %load1
}
