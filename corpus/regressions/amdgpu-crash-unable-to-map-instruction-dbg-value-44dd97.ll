; VERDICT: crash
; SIGNATURE: unable to map instruction: DBG_VALUE
; SYMPTOM: unable to map instruction: DBG_VALUE
; PASS: RegBankSelect
; MINOR: true
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -global-isel < %s

define void @test(ptr %ptr) {
entry:
    #dbg_value(ptr %ptr, !3, !DIExpression(DW_OP_plus_uconst, 8, DW_OP_stack_value), !15)
  ret void, !dbg !16
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "debugify", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "case.ll", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DILocalVariable(name: "5", scope: !4, file: !1, line: 6, type: !11)
!4 = distinct !DISubprogram(name: "f", linkageName: "f", scope: null, file: !1, line: 1, type: !5, scopeLine: 1, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !7)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !{!8, !10, !12, !13, !3, !14}
!8 = !DILocalVariable(name: "1", scope: !4, file: !1, line: 1, type: !9)
!9 = !DIBasicType(name: "ty32", size: 32, encoding: DW_ATE_unsigned)
!10 = !DILocalVariable(name: "2", scope: !4, file: !1, line: 2, type: !11)
!11 = !DIBasicType(name: "ty64", size: 64, encoding: DW_ATE_unsigned)
!12 = !DILocalVariable(name: "3", scope: !4, file: !1, line: 3, type: !9)
!13 = !DILocalVariable(name: "4", scope: !4, file: !1, line: 4, type: !11)
!14 = !DILocalVariable(name: "6", scope: !4, file: !1, line: 8, type: !11)
!15 = !DILocation(line: 6, column: 1, scope: !4)
!16 = !DILocation(line: 10, column: 1, scope: !4)
