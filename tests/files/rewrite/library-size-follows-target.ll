; RUN: opt -S -passes=rewrite-statepoints-for-gc
; `size_t` has 32 bits here, so only `calloc` matches.
target triple = "wasm32-unknown-unknown"
define void @f() gc "coreclr" {
  %a = call ptr @malloc(i64 8)
  %b = call ptr @calloc(i32 1, i32 8)
  ret void
}
declare ptr @malloc(i64)
declare ptr @calloc(i32, i32)

;> target triple = "wasm32-unknown-unknown"
;>
;> define void @f() gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr (i64)) @malloc, i32 1, i32 0, i64 8, i32 0, i32 0)
;>   %b = call ptr @calloc(i32 1, i32 8)
;>   ret void
;> }
;>
;> declare ptr @malloc(i64)
;>
;> declare ptr @calloc(i32, i32)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
