; RUN: check
; RUN: opt -disable-output -passes=verify
; The two zeros come after it.
define void @f(ptr %raw) gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr)) @poll, i32 1, i32 0, ptr inalloca(i8) %raw, i32 0, i32 0)
;                                                                                                                                                                    ^^^^
; | error[ill-formed]: only the last argument can be `inalloca`
  ret void
}
declare void @poll()

;> inalloca isn't on the last argument!
;>   %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void (ptr)) @poll, i32 1, i32 0, ptr inalloca(i8) %raw, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
