; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Nothing that derives only from constants is relocated, but a select of two nulls is a base.
@object = addrspace(1) global i64 0
define void @f(i64 %n, i1 %c) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) @object, i64 %n
  %mixed = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) undef
  %cast = addrspacecast ptr null to ptr addrspace(1)
  %nulls = select i1 %c, ptr addrspace(1) null, ptr addrspace(1) null
  call void @poll()
  call void (...) @use(ptr addrspace(1) %field, ptr addrspace(1) %mixed, ptr addrspace(1) %cast, ptr addrspace(1) %nulls)
  ret void
}

declare void @poll()
declare void @use(...) "gc-leaf-function"

;>
;> @object = addrspace(1) global i64 0
;>
;> define void @f(i64 %n, i1 %c) gc "coreclr" {
;>   %field = getelementptr i8, ptr addrspace(1) @object, i64 %n
;>   %mixed = select i1 %c, ptr addrspace(1) %field, ptr addrspace(1) undef
;>   %cast = addrspacecast ptr null to ptr addrspace(1)
;>   %nulls = select i1 %c, ptr addrspace(1) null, ptr addrspace(1) null
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %nulls) ]
;>   %nulls.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%nulls, %nulls)
;>   call void (...) @use(ptr addrspace(1) %field, ptr addrspace(1) %mixed, ptr addrspace(1) %cast, ptr addrspace(1) %nulls.relocated)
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
