; VERDICT: crash
; SIGNATURE: SIGSEGV in Machine Instruction Scheduler at LiveRange::find
; SYMPTOM: SIGSEGV in Machine Instruction Scheduler at LiveRange::find
; PASS: Machine Instruction Scheduler
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define float @test(i1 %cond, i64 %a, float %b) #0 {
entry:
  br i1 %cond, label %exit, label %exit1, !dbg !3

exit:
  %uitofp = uitofp i64 %a to float, !dbg !42
    #dbg_value(float %uitofp, !34, !DIExpression(), !42)
  ret float %uitofp

exit1:
  ret float %b
}

attributes #0 = { "amdgpu-sched-strategy"="iterative-ilp" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "debugify", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "case.ll", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DILocation(line: 24, column: 1, scope: !4)
!4 = distinct !DISubprogram(name: "f", linkageName: "f", scope: null, file: !1, line: 1, type: !5, scopeLine: 1, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !7)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !{!8, !10, !12, !13, !15, !16, !18, !19, !20, !21, !22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36, !37, !38, !40, !41}
!8 = !DILocalVariable(name: "1", scope: !4, file: !1, line: 1, type: !9)
!9 = !DIBasicType(name: "ty32", size: 32, encoding: DW_ATE_unsigned)
!10 = !DILocalVariable(name: "2", scope: !4, file: !1, line: 2, type: !11)
!11 = !DIBasicType(name: "ty64", size: 64, encoding: DW_ATE_unsigned)
!12 = !DILocalVariable(name: "3", scope: !4, file: !1, line: 3, type: !9)
!13 = !DILocalVariable(name: "4", scope: !4, file: !1, line: 5, type: !14)
!14 = !DIBasicType(name: "ty16", size: 16, encoding: DW_ATE_unsigned)
!15 = !DILocalVariable(name: "5", scope: !4, file: !1, line: 6, type: !9)
!16 = !DILocalVariable(name: "6", scope: !4, file: !1, line: 7, type: !17)
!17 = !DIBasicType(name: "ty8", size: 8, encoding: DW_ATE_unsigned)
!18 = !DILocalVariable(name: "7", scope: !4, file: !1, line: 8, type: !9)
!19 = !DILocalVariable(name: "8", scope: !4, file: !1, line: 9, type: !17)
!20 = !DILocalVariable(name: "9", scope: !4, file: !1, line: 10, type: !9)
!21 = !DILocalVariable(name: "10", scope: !4, file: !1, line: 11, type: !9)
!22 = !DILocalVariable(name: "11", scope: !4, file: !1, line: 12, type: !9)
!23 = !DILocalVariable(name: "12", scope: !4, file: !1, line: 13, type: !9)
!24 = !DILocalVariable(name: "13", scope: !4, file: !1, line: 14, type: !17)
!25 = !DILocalVariable(name: "14", scope: !4, file: !1, line: 15, type: !9)
!26 = !DILocalVariable(name: "15", scope: !4, file: !1, line: 16, type: !9)
!27 = !DILocalVariable(name: "16", scope: !4, file: !1, line: 17, type: !17)
!28 = !DILocalVariable(name: "17", scope: !4, file: !1, line: 18, type: !9)
!29 = !DILocalVariable(name: "18", scope: !4, file: !1, line: 19, type: !9)
!30 = !DILocalVariable(name: "19", scope: !4, file: !1, line: 20, type: !9)
!31 = !DILocalVariable(name: "20", scope: !4, file: !1, line: 21, type: !14)
!32 = !DILocalVariable(name: "21", scope: !4, file: !1, line: 22, type: !11)
!33 = !DILocalVariable(name: "22", scope: !4, file: !1, line: 23, type: !17)
!34 = !DILocalVariable(name: "23", scope: !4, file: !1, line: 25, type: !14)
!35 = !DILocalVariable(name: "24", scope: !4, file: !1, line: 27, type: !14)
!36 = !DILocalVariable(name: "25", scope: !4, file: !1, line: 28, type: !9)
!37 = !DILocalVariable(name: "26", scope: !4, file: !1, line: 29, type: !9)
!38 = !DILocalVariable(name: "27", scope: !4, file: !1, line: 30, type: !39)
!39 = !DIBasicType(name: "ty224", size: 224, encoding: DW_ATE_unsigned)
!40 = !DILocalVariable(name: "28", scope: !4, file: !1, line: 32, type: !14)
!41 = !DILocalVariable(name: "29", scope: !4, file: !1, line: 34, type: !11)
!42 = !DILocation(line: 25, column: 1, scope: !4)
