; VERDICT: crash
; SIGNATURE: SIGSEGV in Lower buffer fat pointer operations to buffer resources at DbgRecord::eraseFromParent
; SYMPTOM: SIGSEGV in Lower buffer fat pointer operations to buffer resources at DbgRecord::eraseFromParent
; PASS: Lower buffer fat pointer operations to buffer resources
; LLVM: 22.1.8
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s

define ptr addrspace(7) @test(ptr addrspace(7) %ptr, i32 %a) {
entry:
  %gep = getelementptr i8, ptr addrspace(7) %ptr, i32 %a, !dbg !3
    #dbg_value(!DIArgList(ptr addrspace(7) %gep, i32 poison), !17, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_constu, 8, DW_OP_mul, DW_OP_plus, DW_OP_stack_value), !23)
  ret ptr addrspace(7) %gep
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "debugify", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug)
!1 = !DIFile(filename: "case.ll", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DILocation(line: 7, column: 1, scope: !4)
!4 = distinct !DISubprogram(name: "f", linkageName: "f", scope: null, file: !1, line: 1, type: !5, scopeLine: 1, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !7)
!5 = !DISubroutineType(types: !6)
!6 = !{}
!7 = !{!8, !10, !12, !13, !15, !16, !17, !18, !19, !20, !21, !22}
!8 = !DILocalVariable(name: "1", scope: !4, file: !1, line: 1, type: !9)
!9 = !DIBasicType(name: "ty256", size: 256, encoding: DW_ATE_unsigned)
!10 = !DILocalVariable(name: "2", scope: !4, file: !1, line: 3, type: !11)
!11 = !DIBasicType(name: "ty64", size: 64, encoding: DW_ATE_unsigned)
!12 = !DILocalVariable(name: "3", scope: !4, file: !1, line: 4, type: !9)
!13 = !DILocalVariable(name: "4", scope: !4, file: !1, line: 5, type: !14)
!14 = !DIBasicType(name: "ty32", size: 32, encoding: DW_ATE_unsigned)
!15 = !DILocalVariable(name: "5", scope: !4, file: !1, line: 6, type: !14)
!16 = !DILocalVariable(name: "6", scope: !4, file: !1, line: 7, type: !9)
!17 = !DILocalVariable(name: "7", scope: !4, file: !1, line: 8, type: !9)
!18 = !DILocalVariable(name: "8", scope: !4, file: !1, line: 9, type: !9)
!19 = !DILocalVariable(name: "9", scope: !4, file: !1, line: 10, type: !11)
!20 = !DILocalVariable(name: "10", scope: !4, file: !1, line: 11, type: !11)
!21 = !DILocalVariable(name: "11", scope: !4, file: !1, line: 12, type: !11)
!22 = !DILocalVariable(name: "12", scope: !4, file: !1, line: 13, type: !11)
!23 = !DILocation(line: 8, column: 1, scope: !4)
