; A relocate returns a pointer.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call i64 @llvm.experimental.gc.relocate.i64(token %tok, i32 0, i32 0)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[bad-statepoint]: `gc.relocate` returns a pointer or a vector of pointers, not `i64`
  ret void
}

;> gc.relocate must return a pointer or a vector of pointers
;>   %q = call i64 @llvm.experimental.gc.relocate.i64(token %tok, i32 0, i32 0) ; (%p, %p)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
