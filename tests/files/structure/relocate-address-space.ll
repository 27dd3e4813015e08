; A relocate keeps the address space.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(2) @llvm.experimental.gc.relocate.p2(token %tok, i32 0, i32 0)
;                                                                                     ^
; | error[bad-statepoint]: the relocate returns `ptr addrspace(2)`, but `%p` is `ptr addrspace(1)`
  ret void
}

;> gc.relocate: relocating a pointer shouldn't change its address space
;>   %q = call ptr addrspace(2) @llvm.experimental.gc.relocate.p2(token %tok, i32 0, i32 0) ; (%p, %p)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
