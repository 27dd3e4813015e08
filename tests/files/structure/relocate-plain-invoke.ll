; A pad that is used as a token follows a statepoint.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  invoke void @poll() to label %ok unwind label %pad
pad:
  %lp = landingpad token cleanup
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lp, i32 0, i32 0)
;                                                                    ^^^
; | error[bad-statepoint]: the invoke that unwinds to `%lp` is not a statepoint
  ret void
ok:
  ret void
}

;> gc relocate should be linked to a statepoint
;>   %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lp, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
