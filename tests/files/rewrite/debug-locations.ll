; RUN: opt -S -passes=rewrite-statepoints-for-gc
; A statepoint keeps its call's location; what follows it takes that of the next instruction.
define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "coreclr" personality ptr @pers !dbg !3 {
entry:
  %a = call ptr addrspace(1) @make(), !dbg !6
    #dbg_value(ptr addrspace(1) %a, !5, !DIExpression(), !6)
  store ptr addrspace(1) %p, ptr addrspace(1) %a, !dbg !7
  %b = invoke ptr addrspace(1) @make() to label %done unwind label %pad, !dbg !6
done:
    #dbg_value(ptr addrspace(1) %b, !5, !DIExpression(), !6)
  %unused = call ptr addrspace(1) @make(), !dbg !7
    #dbg_value(ptr addrspace(1) %unused, !5, !DIExpression(), !6)
  ret ptr addrspace(1) %b, !dbg !6
pad:
  %caught = landingpad token cleanup, !dbg !7
  ret ptr addrspace(1) %a, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocalVariable(name: "x", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DILocation(line: 2, scope: !3)

declare ptr addrspace(1) @make()
declare i32 @pers(...)

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "coreclr" personality ptr @pers !dbg !3 {
;> entry:
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) ()) @make, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ], !dbg !6
;>     #dbg_value(ptr addrspace(1) %a1, !5, !DIExpression(), !6)
;>   %a1 = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %statepoint_token), !dbg !7
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0), !dbg !7 ; (%p, %p)
;>   store ptr addrspace(1) %p.relocated, ptr addrspace(1) %a1, align 8, !dbg !7
;>   %statepoint_token2 = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) ()) @make, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %a1) ]
;>           to label %done unwind label %pad, !dbg !6
;>
;> done:                                             ; preds = %entry
;>   %b3 = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %statepoint_token2), !dbg !7
;>   %a.relocated4 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token2, i32 0, i32 0), !dbg !7 ; (%a1, %a1)
;>     #dbg_value(ptr addrspace(1) %b3, !5, !DIExpression(), !6)
;>   %statepoint_token5 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) ()) @make, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %b3) ], !dbg !7
;>     #dbg_value(ptr addrspace(1) poison, !5, !DIExpression(), !6)
;>   %b.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token5, i32 0, i32 0), !dbg !6 ; (%b3, %b3)
;>   ret ptr addrspace(1) %b.relocated, !dbg !6
;>
;> pad:                                              ; preds = %entry
;>   %caught = landingpad token
;>           cleanup, !dbg !7
;>   %a.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 0, i32 0), !dbg !6 ; (%a1, %a1)
;>   ret ptr addrspace(1) %a.relocated, !dbg !7
;> }
;>
;> declare ptr addrspace(1) @make()
;>
;> declare i32 @pers(...)
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.result.p1(token) #0
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !llvm.dbg.cu = !{!0}
;> !llvm.module.flags = !{!2}
;>
;> !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
;> !1 = !DIFile(filename: "f.c", directory: "")
;> !2 = !{i32 2, !"Debug Info Version", i32 3}
;> !3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
;> !4 = !DISubroutineType(types: !{})
;> !5 = !DILocalVariable(name: "x", scope: !3)
;> !6 = !DILocation(line: 1, scope: !3)
;> !7 = !DILocation(line: 2, scope: !3)
