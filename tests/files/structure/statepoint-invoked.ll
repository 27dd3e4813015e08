; The rules hold for an invoke too.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  %tok = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 8, i32 0, i32 0) to label %ok unwind label %pad
;                                                                                                                                                 ^
; | error[bad-statepoint]: the flags are 0 to 3: 1 marks a GC transition, 2 live-in deopt state
pad:
  %lp = landingpad token cleanup
  ret void
ok:
  ret void
}

;> unknown flag used in gc.statepoint flags argument
;>   %tok = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 8, i32 0, i32 0)
;>           to label %ok unwind label %pad
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
