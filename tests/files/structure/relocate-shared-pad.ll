; A pad stands for one statepoint.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()
declare i32 @personality(...)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  %one = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ] to label %next unwind label %pad
next:
  %two = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) to label %ok unwind label %pad
pad:
  %lp = landingpad token cleanup
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lp, i32 0, i32 0)
;                                                                    ^^^
; | error[bad-statepoint]: exactly one invoke must unwind to `%lp`, or it stands for no single statepoint
  ret void
ok:
  ret void
}

;> safepoints should have unique landingpads
;>   %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %lp, i32 0, i32 0) ; (0, 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
