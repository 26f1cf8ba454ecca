; VERDICT: crash
; SIGNATURE: SIGSEGV in SI Whole Quad Mode at SIWholeQuadMode::run
; SYMPTOM: SIGSEGV in SI Whole Quad Mode at SIWholeQuadMode::run
; PASS: SI Whole Quad Mode
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define amdgpu_kernel void @test(ptr %ptr, i32 %a, i32 %b, i32 %c, i32 %d, ptr %ptr1) !dbg !3 {
entry:
    #dbg_value(i32 poison, !6, !DIExpression(), !8)
    #dbg_value(!DIArgList(ptr addrspace(1) poison, i32 poison), !9, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_constu, 64, DW_OP_mul, DW_OP_plus, DW_OP_stack_value), !11)
  %strict = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %c)
  store i32 %strict, ptr %ptr1, align 4
  store i32 %d, ptr %ptr, align 4
  ret void
}

declare i32 @llvm.amdgcn.strict.wwm.i32(i32)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "debugify", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "case.ll", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", linkageName: "f", scope: null, file: !1, line: 1, type: !4, scopeLine: 1, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!4 = !DISubroutineType(types: !5)
!5 = !{}
!6 = !DILocalVariable(name: "1", scope: !3, file: !1, line: 1, type: !7)
!7 = !DIBasicType(name: "ty32", size: 32, encoding: DW_ATE_unsigned)
!8 = !DILocation(line: 1, column: 1, scope: !3)
!9 = !DILocalVariable(name: "2", scope: !3, file: !1, line: 2, type: !10)
!10 = !DIBasicType(name: "ty64", size: 64, encoding: DW_ATE_unsigned)
!11 = !DILocation(line: 2, column: 1, scope: !3)
