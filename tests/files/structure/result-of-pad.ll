; A landing pad has no result.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  %tok = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(i32 ()) @poll, i32 0, i32 0, i32 0, i32 0) to label %ok unwind label %pad
pad:
  %lp = landingpad token cleanup
  %r = call i32 @llvm.experimental.gc.result.i32(token %lp)
;                                                      ^^^
; | error[bad-statepoint]: `gc.result` needs the token of a statepoint, which `%lp` is not
  ret void
ok:
  ret void
}

;> gc.result operand #1 must be from a statepoint
;>   %r = call i32 @llvm.experimental.gc.result.i32(token %lp)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
