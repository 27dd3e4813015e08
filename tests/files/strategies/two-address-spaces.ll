; RUN: check
; RUN: rewrite
; gc-strategy: toy addrspaces=2,3
; Address space 1 means nothing to this strategy. A cast between its own spaces keeps the base.
define ptr addrspace(2) @f(ptr addrspace(1) %other, ptr addrspace(2) %wide, ptr addrspace(3) %narrow, i1 %c) gc "toy" {
  %field = getelementptr i8, ptr addrspace(3) %narrow, i64 4
  %widened = addrspacecast ptr addrspace(3) %field to ptr addrspace(2)
  %either = select i1 %c, ptr addrspace(2) %widened, ptr addrspace(2) %wide
  call void @poll()
  store i8 0, ptr addrspace(1) %other
;                              ^^^^^^
; | note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%other`, but it is safe: the function's strategy does not manage this address space
  ret ptr addrspace(2) %either
}

declare void @poll()

;> ; gc-strategy: toy addrspaces=2,3
;>
;> define ptr addrspace(2) @f(ptr addrspace(1) %other, ptr addrspace(2) %wide, ptr addrspace(3) %narrow, i1 %c) gc "toy" {
;>   %field = getelementptr i8, ptr addrspace(3) %narrow, i64 4
;>   %widened = addrspacecast ptr addrspace(3) %field to ptr addrspace(2)
;>   %widened.base = addrspacecast ptr addrspace(3) %narrow to ptr addrspace(2)
;>   %either.base = select i1 %c, ptr addrspace(2) %widened.base, ptr addrspace(2) %wide, !is_base_value !0
;>   %either = select i1 %c, ptr addrspace(2) %widened, ptr addrspace(2) %wide
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(2) %either, ptr addrspace(2) %either.base) ]
;>   %either.relocated = call coldcc ptr addrspace(2) @llvm.experimental.gc.relocate.p2(token %statepoint_token, i32 1, i32 0) ; (%either.base, %either)
;>   %either.base.relocated = call coldcc ptr addrspace(2) @llvm.experimental.gc.relocate.p2(token %statepoint_token, i32 1, i32 1) ; (%either.base, %either.base)
;>   store i8 0, ptr addrspace(1) %other, align 1
;>   ret ptr addrspace(2) %either.relocated
;> }
;>
;> declare void @poll()
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(2) @llvm.experimental.gc.relocate.p2(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !0 = !{}
;> note[llvm-false-alarm]: LLVM's safepoint verifier rejects this use of `%other`, but it is safe: the function's strategy does not manage this address space
;>   --> <stdin>:10:32
;>    |
;>  5 | define ptr addrspace(2) @f(ptr addrspace(1) %other, ptr addrspace(2) %wide, ptr addrspace(3) %narrow, i1 %c) gc "toy" {
;>    |                                             ------ `%other` is defined here
;> ...
;>  9 |   call void @poll()
;>    |   ----------------- objects may move here
;> 10 |   store i8 0, ptr addrspace(1) %other
;>    |                                ^^^^^^
;>
