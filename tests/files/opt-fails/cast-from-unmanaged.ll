; RUN: check
; RUN: rewrite
; The cast is its own base. Only a base that is put to use makes opt fail.
define ptr addrspace(1) @used(ptr %raw) gc "coreclr" {
  %cast = addrspacecast ptr %raw to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it takes the unmanaged source of `%cast` for a base
  %field = getelementptr i8, ptr addrspace(1) %cast, i64 8
  call void @poll()
  ret ptr addrspace(1) %field
}
define void @deopt_only(ptr %raw) gc "coreclr" {
  %cast = addrspacecast ptr %raw to ptr addrspace(1)
  call void @poll() [ "deopt"(ptr addrspace(1) %cast) ]
  ret void
}

declare void @poll()

;>
;> define ptr addrspace(1) @used(ptr %raw) gc "coreclr" {
;>   %cast = addrspacecast ptr %raw to ptr addrspace(1)
;>   %field = getelementptr i8, ptr addrspace(1) %cast, i64 8
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %cast) ]
;>   %cast.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%cast, %cast)
;>   %field.remat = getelementptr i8, ptr addrspace(1) %cast.relocated, i64 8
;>   ret ptr addrspace(1) %field.remat
;> }
;>
;> define void @deopt_only(ptr %raw) gc "coreclr" {
;>   %cast = addrspacecast ptr %raw to ptr addrspace(1)
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "deopt"(ptr addrspace(1) %cast), "gc-live"(ptr addrspace(1) %cast) ]
;>   %cast.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%cast, %cast)
;>   ret void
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
;> warning[opt-fails]: `opt` 22 writes invalid IR here: it takes the unmanaged source of `%cast` for a base
;>  --> <stdin>:5:3
;>   |
;> 5 |   %cast = addrspacecast ptr %raw to ptr addrspace(1)
;>   |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
;>   |
;>   = help: This rewrite takes the cast for its own base. To get the same from `opt`, convert with `ptrtoint` and `inttoptr`, or in a leaf function.
;>
;> exit status: 1
