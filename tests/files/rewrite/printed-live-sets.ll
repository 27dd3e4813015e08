; RUN: opt -S -passes=rewrite-statepoints-for-gc -spp-print-liveset -spp-print-liveset-size -spp-print-base-pointers
; Live sets are printed before bases are added to them.
define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  %either = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
  call void @poll()
  ret ptr addrspace(1) %either
}

declare void @poll()

;>
;> define ptr addrspace(1) @f(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) %p, i64 8
;>   %either.base = select i1 %c, ptr addrspace(1) %p, ptr addrspace(1) %q, !is_base_value !0
;>   %either = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %either, ptr addrspace(1) %either.base) ]
;>   %either.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 0) ; (%either.base, %either)
;>   %either.base.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 1, i32 1) ; (%either.base, %either.base)
;>   ret ptr addrspace(1) %either.relocated
;> }
;>
;> declare void @poll()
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
;> Live Variables:
;>  either   %either = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) %q
;> Safepoint For: poll
;> Number live values: 1
;> Base Pairs (w/o Relocation):
;>  derived %either base %either.base
;> Base Pairs: (w/Relocation)
;>  derived %either base %either.base
;>  derived %either.base base %either.base
