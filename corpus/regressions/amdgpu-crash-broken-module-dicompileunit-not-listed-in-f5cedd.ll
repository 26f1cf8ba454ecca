; VERDICT: crash
; SIGNATURE: Broken module: DICompileUnit not listed in llvm.dbg.cu
; SYMPTOM: Broken module: DICompileUnit not listed in llvm.dbg.cu
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 < %s

define void @test(ptr addrspace(7) %ptr) {
entry:
    #dbg_value(i32 poison, !3, !DIExpression(), !20)
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "debugify", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "case.ll", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DILocalVariable(name: "1", scope: !4, file: !1, line: 1, type: !19)
!4 = distinct !DISubprogram(name: "f", linkageName: "f", scope: null, file: !1, line: 1, type: !5, scopeLine: 1, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !7)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !{!3, !8, !10, !11, !13, !14, !15, !16, !17, !18}
!8 = !DILocalVariable(name: "2", scope: !4, file: !1, line: 2, type: !9)
!9 = !DIBasicType(name: "ty256", size: 256, encoding: DW_ATE_unsigned)
!10 = !DILocalVariable(name: "3", scope: !4, file: !1, line: 3, type: !9)
!11 = !DILocalVariable(name: "4", scope: !4, file: !1, line: 4, type: !12)
!12 = !DIBasicType(name: "ty64", size: 64, encoding: DW_ATE_unsigned)
!13 = !DILocalVariable(name: "5", scope: !4, file: !1, line: 5, type: !12)
!14 = !DILocalVariable(name: "6", scope: !4, file: !1, line: 6, type: !12)
!15 = !DILocalVariable(name: "7", scope: !4, file: !1, line: 7, type: !12)
!16 = !DILocalVariable(name: "8", scope: !4, file: !1, line: 8, type: !12)
!17 = !DILocalVariable(name: "9", scope: !4, file: !1, line: 9, type: !12)
!18 = !DILocalVariable(name: "10", scope: !4, file: !1, line: 10, type: !12)
!19 = !DIBasicType(name: "ty32", size: 32, encoding: DW_ATE_unsigned)
!20 = !DILocation(line: 1, column: 1, scope: !4)
