; Only two flag bits exist.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 4, i32 0, i32 0)
;                                                                                                                                               ^
; | error[bad-statepoint]: the flags are 0 to 3: 1 marks a GC transition, 2 live-in deopt state
  ret void
}

;> unknown flag used in gc.statepoint flags argument
;>   %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 4, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
