; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Each of these is its own base; `freeze` and a round trip through `ptr` keep the base of %p.
define void @f(ptr addrspace(1) %p, i64 %n, { ptr addrspace(1), i1 } %pair) gc "coreclr" {
  %from.int = inttoptr i64 %n to ptr addrspace(1)
  %member = extractvalue { ptr addrspace(1), i1 } %pair, 0
  %swapped = atomicrmw xchg ptr addrspace(1) %p, ptr addrspace(1) null seq_cst
  %frozen = freeze ptr addrspace(1) %p
  %raw = addrspacecast ptr addrspace(1) %p to ptr
  %inside = getelementptr i8, ptr %raw, i64 8
  %back = addrspacecast ptr %inside to ptr addrspace(1)
  call void @poll()
  call void (...) @use(ptr addrspace(1) %from.int, ptr addrspace(1) %member, ptr addrspace(1) %swapped, ptr addrspace(1) %frozen, ptr addrspace(1) %back)
  ret void
}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> define void @f(ptr addrspace(1) %p, i64 %n, { ptr addrspace(1), i1 } %pair) gc "coreclr" {
;>   %from.int = inttoptr i64 %n to ptr addrspace(1)
;>   %member = extractvalue { ptr addrspace(1), i1 } %pair, 0
;>   %swapped = atomicrmw xchg ptr addrspace(1) %p, ptr addrspace(1) null seq_cst, align 8
;>   %frozen = freeze ptr addrspace(1) %p
;>   %raw = addrspacecast ptr addrspace(1) %p to ptr
;>   %inside = getelementptr i8, ptr %raw, i64 8
;>   %back = addrspacecast ptr %inside to ptr addrspace(1)
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %from.int, ptr addrspace(1) %member, ptr addrspace(1) %swapped, ptr addrspace(1) %frozen, ptr addrspace(1) %back, ptr addrspace(1) %p) ]
;>   %from.int.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%from.int, %from.int)
;>   %member.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%member, %member)
;>   %swapped.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 2, i32 2) ; (%swapped, %swapped)
;>   %frozen.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 5, i32 3) ; (%p, %frozen)
;>   %back.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 5, i32 4) ; (%p, %back)
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 5, i32 5) ; (%p, %p)
;>   call void (...) @use(ptr addrspace(1) %from.int.relocated, ptr addrspace(1) %member.relocated, ptr addrspace(1) %swapped.relocated, ptr addrspace(1) %frozen.relocated, ptr addrspace(1) %back.relocated)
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
