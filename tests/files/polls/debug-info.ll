; `opt` leaves the poll function's locations in the caller. We give the poll those of its place.
; RUN: opt -S -passes=place-safepoints

declare void @stop()

define void @gc.safepoint_poll() !dbg !3 {
  call void @stop(), !dbg !4
  ret void, !dbg !4
}

define void @work() gc "statepoint-example" !dbg !5 {
  ret void, !dbg !6
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "work.toy", directory: "")
!3 = distinct !DISubprogram(name: "poll", unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)
!5 = distinct !DISubprogram(name: "work", unit: !1, spFlags: DISPFlagDefinition)
!6 = !DILocation(line: 7, scope: !5)

;>
;> declare void @stop()
;>
;> define void @gc.safepoint_poll() !dbg !3 {
;>   call void @stop(), !dbg !4
;>   ret void, !dbg !4
;> }
;>
;> define void @work() gc "statepoint-example" !dbg !5 {
;>   call void @stop(), !dbg !6
;>   ret void, !dbg !6
;> }
;>
;> !llvm.module.flags = !{!0}
;> !llvm.dbg.cu = !{!1}
;>
;> !0 = !{i32 2, !"Debug Info Version", i32 3}
;> !1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
;> !2 = !DIFile(filename: "work.toy", directory: "")
;> !3 = distinct !DISubprogram(name: "poll", unit: !1, spFlags: DISPFlagDefinition)
;> !4 = !DILocation(line: 1, scope: !3)
;> !5 = distinct !DISubprogram(name: "work", unit: !1, spFlags: DISPFlagDefinition)
;> !6 = !DILocation(line: 7, scope: !5)
;> warning[opt-fails]: `opt` 22 writes invalid IR here: its polls get no debug location in this function
;>   --> <stdin>:11:24
;>    |
;> 11 | define void @work() gc "statepoint-example" !dbg !5 {
;>    |                        ^^^^^^^^^^^^^^^^^^^^
;>    |
;>    = help: Here each poll gets the location of the code beside it. For `opt`, emit `@gc.safepoint_poll` and what it calls without debug information.
;>
;> exit status: 1
