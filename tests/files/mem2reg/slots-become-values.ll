; RUN: opt -S -passes=function(mem2reg),rewrite-statepoints-for-gc
; After promotion the pointer is an SSA value, which the rewrite can relocate. An escaping slot stays.
define ptr addrspace(1) @f(ptr addrspace(1) %p, i1 %c) gc "coreclr" {
entry:
  %object = alloca ptr addrspace(1)
  %escapes = alloca i64
  call void @llvm.lifetime.start.p0(ptr %object)
  store ptr addrspace(1) %p, ptr %object
  br i1 %c, label %fresh, label %join
fresh:
  %new = call ptr addrspace(1) @make()
  store ptr addrspace(1) %new, ptr %object
  br label %join
join:
  call void (ptr) @fill(ptr %escapes)
  %result = load ptr addrspace(1), ptr %object
  ret ptr addrspace(1) %result
}
declare void @fill(ptr)
declare void @llvm.lifetime.start.p0(ptr)

declare ptr addrspace(1) @make()

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, i1 %c) gc "coreclr" {
;> entry:
;>   %escapes = alloca i64, align 8
;>   br i1 %c, label %fresh, label %join
;>
;> fresh:                                            ; preds = %entry
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) ()) @make, i32 0, i32 0, i32 0, i32 0)
;>   %new1 = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %statepoint_token)
;>   br label %join
;>
;> join:                                             ; preds = %fresh, %entry
;>   %object.0 = phi ptr addrspace(1) [ %p, %entry ], [ %new1, %fresh ]
;>   %statepoint_token2 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void (ptr)) @fill, i32 1, i32 0, ptr %escapes, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %object.0) ]
;>   %object.0.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token2, i32 0, i32 0) ; (%object.0, %object.0)
;>   ret ptr addrspace(1) %object.0.relocated
;> }
;>
;> declare void @fill(ptr)
;>
;> declare void @llvm.lifetime.start.p0(ptr)
;>
;> declare ptr addrspace(1) @make()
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
