; Nothing is left to rewrite here, so the promise stays in the module.
; RUN: check

declare void @poll()

define ptr addrspace(1) @read_again(ptr %handle) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %p = load ptr addrspace(1), ptr %handle, !invariant.load !0
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[invariant-pointer]: `%p` is an `!invariant.load` of a GC pointer, but the statepoint `%t` may change it
  ret ptr addrspace(1) %p
}

define i64 @a_number(ptr %handle, ptr addrspace(1) %unused) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %n = load i64, ptr %handle, !invariant.load !0
  ret i64 %n
}

!0 = !{}
