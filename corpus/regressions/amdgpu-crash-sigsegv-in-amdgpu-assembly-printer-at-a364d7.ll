; VERDICT: crash
; SIGNATURE: SIGSEGV in AMDGPU Assembly Printer at AMDGPUInstPrinter::printRegOperand
; SYMPTOM: SIGSEGV in AMDGPU Assembly Printer at AMDGPUInstPrinter::printRegOperand
; PASS: AMDGPU Assembly Printer
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 -global-isel < %s

@data = addrspace(3) global i32 poison, align 16

define void @test(i32 %a) {
entry:
  store i32 %a, ptr addrspacecast (ptr addrspace(3) @data to ptr), align 4
  ret void
}
