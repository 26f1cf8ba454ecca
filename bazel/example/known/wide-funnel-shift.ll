; RUN: llc -mtriple=nvptx64 -mcpu=sm_90 < %s
define i72 @shift(i72 %high, i72 %low, i72 %amount) {
  %result = call i72 @llvm.fshl.i72(i72 %high, i72 %low, i72 %amount)
  ret i72 %result
}
