; Indices are checked on the normal and the unwind edge.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  %tok = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ] to label %ok unwind label %pad
pad:
  %lp = landingpad token cleanup
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lp, i32 0, i32 2)
;                                                                                    ^
; | error[bad-statepoint]: the derived index is `2`, but `"gc-live"` counts from 0 and has length 1
  ret void
ok:
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 3, i32 0)
;                                                                              ^
; | error[bad-statepoint]: the base index is `3`, but `"gc-live"` counts from 0 and has length 1
  ret void
}

;> gc.relocate: statepoint derived index out of bounds
;>   %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lp, i32 0, i32 2)
;> gc.relocate: statepoint base index out of bounds
;>   %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 3, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
