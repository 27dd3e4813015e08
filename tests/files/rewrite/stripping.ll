; RUN: opt -S -passes=rewrite-statepoints-for-gc
; One change anywhere strips the whole module, functions without a strategy too.
define void @changed() gc "coreclr" {
  call void @poll()
  ret void
}
define noalias ptr @plain(ptr nonnull dereferenceable(8) readonly %p, <2 x ptr> align 8 %v) nofree nosync nounwind memory(read) {
  %until = call ptr @llvm.invariant.start.p0(i64 8, ptr %p)
  %q = load ptr, ptr %p, !invariant.load !0, !nonnull !0, !noundef !0, !tbaa !1, !custom !0
  call void @llvm.invariant.end.p0(ptr %until, i64 8, ptr %p)
  %r = call noalias ptr @plain(ptr noalias %q, <2 x ptr> %v) nofree, !custom !0
  ret ptr %r
}
declare ptr @llvm.invariant.start.p0(i64, ptr)
declare void @llvm.invariant.end.p0(ptr, i64, ptr)
!0 = !{}
!1 = !{!2, !2, i64 0, i64 1}
!2 = !{!"word", !3}
!3 = !{!"root"}

declare void @poll()

;>
;> define void @changed() gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;>   ret void
;> }
;>
;> ; Function Attrs: nounwind
;> define ptr @plain(ptr nonnull %p, <2 x ptr> align 8 %v) #1 {
;>   %q = load ptr, ptr %p, align 8, !nonnull !0, !tbaa !4
;>   call void @llvm.invariant.end.p0(ptr poison, i64 8, ptr %p)
;>   %r = call ptr @plain(ptr %q, <2 x ptr> %v) #2, !custom !0
;>   ret ptr %r
;> }
;>
;> declare ptr @llvm.invariant.start.p0(i64, ptr)
;>
;> declare void @llvm.invariant.end.p0(ptr, i64, ptr)
;>
;> declare void @poll()
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> attributes #1 = { nounwind }
;> attributes #2 = { nofree }
;>
;> !0 = !{}
;> !1 = !{!2, !2, i64 0, i64 1}
;> !2 = !{!"word", !3}
;> !3 = !{!"root"}
;> !4 = !{!2, !2, i64 0}
