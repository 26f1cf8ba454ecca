; VERDICT: verifier
; SIGNATURE: Bad machine code: No live segment at use at COPY after Machine Instruction Scheduler
; SYMPTOM: Bad machine code: No live segment at use at COPY after Machine Instruction Scheduler
; PASS: Machine Instruction Scheduler
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx908 -verify-machineinstrs < %s

define <8 x double> @test(<8 x double> %a, <8 x double> %b) #0 {
entry:
  %fadd = fadd <8 x double> %a, %b
  %maxnum = call <8 x double> @llvm.maxnum.v8f64(<8 x double> %a, <8 x double> %fadd)
  ret <8 x double> %maxnum
}

declare <8 x double> @llvm.maxnum.v8f64(<8 x double>, <8 x double>)

attributes #0 = { "amdgpu-sched-strategy"="iterative-ilp" }
