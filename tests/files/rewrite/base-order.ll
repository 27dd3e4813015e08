; RUN: opt -S -passes=rewrite-statepoints-for-gc
; %early is asked about after %merged is settled, and shares its twin. %late comes first, and does not.
define void @shares(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  %merged = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
  call void @poll()
  %early = select i1 %c, ptr addrspace(1) %merged, ptr addrspace(1) %merged
  call void @take(ptr addrspace(1) %early)
  ret void
}
define void @does_not(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  %merged = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
  %late = select i1 %c, ptr addrspace(1) %merged, ptr addrspace(1) %merged
  call void @take(ptr addrspace(1) %late)
  ret void
}

declare void @poll()
declare void @take(ptr addrspace(1))

;>
;> define void @shares(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %merged.base = select i1 %c, ptr addrspace(1) %p, ptr addrspace(1) %q, !is_base_value !0
;>   %merged = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %merged.base, ptr addrspace(1) %merged) ]
;>   %merged.base.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%merged.base, %merged.base)
;>   %merged.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 1) ; (%merged.base, %merged)
;>   %early = select i1 %c, ptr addrspace(1) %merged.relocated, ptr addrspace(1) %merged.relocated
;>   %statepoint_token1 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void (ptr addrspace(1))) @take, i32 1, i32 0, ptr addrspace(1) %early, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %merged.base.relocated, ptr addrspace(1) %early) ]
;>   %merged.base.relocated2 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token1, i32 0, i32 0) ; (%merged.base.relocated, %merged.base.relocated)
;>   %early.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token1, i32 0, i32 1) ; (%merged.base.relocated, %early)
;>   ret void
;> }
;>
;> define void @does_not(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %merged.base = select i1 %c, ptr addrspace(1) %p, ptr addrspace(1) %q, !is_base_value !0
;>   %merged = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
;>   %late.base = select i1 %c, ptr addrspace(1) %merged.base, ptr addrspace(1) %merged.base, !is_base_value !0
;>   %late = select i1 %c, ptr addrspace(1) %merged, ptr addrspace(1) %merged
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void (ptr addrspace(1))) @take, i32 1, i32 0, ptr addrspace(1) %late, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %late.base, ptr addrspace(1) %late) ]
;>   %late.base.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%late.base, %late.base)
;>   %late.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 1) ; (%late.base, %late)
;>   ret void
;> }
;>
;> declare void @poll()
;>
;> declare void @take(ptr addrspace(1))
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0
;>
;> attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
;>
;> !0 = !{}
