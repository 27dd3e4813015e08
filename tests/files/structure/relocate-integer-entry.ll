; Only pointers are relocated.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p, i32 %n) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 0, i32 1)
;                                                                                     ^
; | error[bad-statepoint]: this index must pick a pointer, but `%n` is `i32`
  ret void
}

;> gc.relocate: relocated value must be a pointer
;>   %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 0, i32 1) ; (%p, %n)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
