; VERDICT: crash
; SIGNATURE: SIGTRAP in NVPTX Assembly Printer at NVPTXAsmPrinter::bufferLEByte
; SYMPTOM: SIGTRAP in NVPTX Assembly Printer at NVPTXAsmPrinter::bufferLEByte
; PASS: NVPTX Assembly Printer
; LLVM: 22.1.8
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100a < %s

@data = addrspace(4) constant [1 x fp128] [fp128 0xL00000000000000007FFF800000000000]

define void @test() {
entry:
  ret void
}
