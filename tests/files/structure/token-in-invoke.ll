; Only a call may use the token.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  invoke void @poll() [ "deopt"(token %tok) ] to label %ok unwind label %pad
;                                     ^^^^
; | error[bad-statepoint]: the token `%tok` can only be the first argument of `gc.result` or `gc.relocate`
pad:
  %lp = landingpad token cleanup
  ret void
ok:
  ret void
}

;> illegal use of statepoint token
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
