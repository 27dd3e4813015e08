; RUN: opt -S -passes=rewrite-statepoints-for-gc
; A library function is a leaf only with its own prototype, and unless builtins are switched off.
define void @plain(ptr %text) gc "coreclr" {
  %a = call ptr addrspace(1) @malloc(i64 8)
  %b = call i32 (ptr, ...) @printf(ptr %text)
  %c = call fp128 @sinl(fp128 poison)
  ret void
}
define void @wrapped() "no-builtin-sinl" gc "coreclr" {
  %a = call ptr addrspace(1) @malloc(i64 8) nobuiltin
  %b = call i64 @puts(ptr null)
  %c = call fp128 @sinl(fp128 poison)
  ret void
}
declare ptr addrspace(1) @malloc(i64)
declare i32 @printf(ptr, ...)
declare fp128 @sinl(fp128)
declare i64 @puts(ptr)

;>
;> define void @plain(ptr %text) gc "coreclr" {
;>   %a = call ptr addrspace(1) @malloc(i64 8)
;>   %b = call i32 (ptr, ...) @printf(ptr %text)
;>   %c = call fp128 @sinl(fp128 poison)
;>   ret void
;> }
;>
;> define void @wrapped() #0 gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(ptr addrspace(1) (i64)) @malloc, i32 1, i32 0, i64 8, i32 0, i32 0) #1
;>   %statepoint_token1 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(i64 (ptr)) @puts, i32 1, i32 0, ptr null, i32 0, i32 0)
;>   %statepoint_token2 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(fp128 (fp128)) @sinl, i32 1, i32 0, fp128 poison, i32 0, i32 0)
;>   ret void
;> }
;>
;> declare ptr addrspace(1) @malloc(i64)
;>
;> declare i32 @printf(ptr, ...)
;>
;> declare fp128 @sinl(fp128)
;>
;> declare i64 @puts(ptr)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> attributes #0 = { "no-builtin-sinl" }
;> attributes #1 = { nobuiltin }
