; RUN: opt -S -passes=rewrite-statepoints-for-gc
; %either needs a twin. %bases merges only bases, and %inside has one base on both edges.
define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
entry:
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %either = phi ptr addrspace(1) [ %field, %entry ], [ %q, %other ]
  %bases = phi ptr addrspace(1) [ %p, %entry ], [ %q, %other ]
  %inside = phi ptr addrspace(1) [ %field, %entry ], [ %p, %other ]
  call void @poll()
  call void (...) @use(ptr addrspace(1) %either, ptr addrspace(1) %bases, ptr addrspace(1) %inside)
  ret void
}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define void @f(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
;> entry:
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   br i1 %c, label %other, label %join
;>
;> other:                                            ; preds = %entry
;>   br label %join
;>
;> join:                                             ; preds = %other, %entry
;>   %either.base = phi ptr addrspace(1) [ %p, %entry ], [ %q, %other ], !is_base_value !0
;>   %either = phi ptr addrspace(1) [ %field, %entry ], [ %q, %other ]
;>   %bases = phi ptr addrspace(1) [ %p, %entry ], [ %q, %other ]
;>   %inside = phi ptr addrspace(1) [ %field, %entry ], [ %p, %other ]
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %either, ptr addrspace(1) %bases, ptr addrspace(1) %inside, ptr addrspace(1) %either.base, ptr addrspace(1) %p) ]
;>   %either.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 3, i32 0) ; (%either.base, %either)
;>   %bases.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%bases, %bases)
;>   %inside.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 4, i32 2) ; (%p, %inside)
;>   %either.base.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 3, i32 3) ; (%either.base, %either.base)
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 4, i32 4) ; (%p, %p)
;>   call void (...) @use(ptr addrspace(1) %either.relocated, ptr addrspace(1) %bases.relocated, ptr addrspace(1) %inside.relocated)
;>   ret void
;> }
;>
;> declare void @poll()
;>
;> declare void @use(...) #0
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !0 = !{}
