; The base is managed too.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr %raw, ptr addrspace(1) %p) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %raw, ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 0, i32 1)
;                                                                              ^
; | error[bad-statepoint]: only GC pointers can be relocated, but `%raw` is `ptr`, which `statepoint-example` does not manage
  ret void
}

;> gc.relocate: relocated value must be a gc pointer
;>   %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 0, i32 1) ; (%raw, %p)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
