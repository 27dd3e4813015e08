; RUN: check
; RUN: rewrite
; `allocsize(0)` happens to be valid on a statepoint, so opt keeps it.
define void @f(ptr addrspace(1) %p, i64 %n) gc "coreclr" {
  %a = call ptr addrspace(1) @grow(i64 %n, ptr addrspace(1) returned %p, i64 %n) allocsize(2)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it copies `allocsize` to the statepoint, where it cannot hold
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it copies `returned` to the statepoint, where it cannot hold
  %b = call ptr addrspace(1) @grow(i64 %n, ptr addrspace(1) %a, i64 %n) allocsize(0)
  ret void
}
declare ptr addrspace(1) @grow(i64, ptr addrspace(1), i64)

;>
;> define void @f(ptr addrspace(1) %p, i64 %n) gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) (i64, ptr addrspace(1), i64)) @grow, i32 3, i32 0, i64 %n, ptr addrspace(1) %p, i64 %n, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
;>   %a1 = call ptr addrspace(1) @llvm.experimental.gc.result.p1(token %statepoint_token)
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   %statepoint_token2 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) (i64, ptr addrspace(1), i64)) @grow, i32 3, i32 0, i64 %n, ptr addrspace(1) %a1, i64 %n, i32 0, i32 0) #0 [ "gc-live"(ptr addrspace(1) %a1) ]
;>   %a.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token2, i32 0, i32 0) ; (%a1, %a1)
;>   ret void
;> }
;>
;> declare ptr addrspace(1) @grow(i64, ptr addrspace(1), i64)
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.result.p1(token) #1
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { allocsize(0) }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
;> warning[opt-fails]: `opt` 22 writes invalid IR here: it copies `allocsize` to the statepoint, where it cannot hold
;>  --> <stdin>:5:3
;>   |
;> 5 |   %a = call ptr addrspace(1) @grow(i64 %n, ptr addrspace(1) returned %p, i64 %n) allocsize(2)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: This rewrite drops it. For `opt`, keep `allocsize` on the declaration only.
;>
;> warning[opt-fails]: `opt` 22 writes invalid IR here: it copies `returned` to the statepoint, where it cannot hold
;>  --> <stdin>:5:3
;>   |
;> 5 |   %a = call ptr addrspace(1) @grow(i64 %n, ptr addrspace(1) returned %p, i64 %n) allocsize(2)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: This rewrite drops it. For `opt`, keep `returned` on the declaration only.
;>
;> exit status: 1
