; A relocate returns a managed pointer.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr %raw) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %raw) ]
  %q = call ptr @llvm.experimental.gc.relocate.p0(token %tok, i32 0, i32 0)
;                                                                        ^
; | error[bad-statepoint]: only GC pointers can be relocated, but `%raw` is `ptr`, which `statepoint-example` does not manage
  ret void
}

;> gc.relocate: must return gc pointer
;>   %q = call ptr @llvm.experimental.gc.relocate.p0(token %tok, i32 0, i32 0) ; (%raw, %raw)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
