; RUN: check
; RUN: opt -disable-output -passes=verify
; opt complains at the declaration first.
declare void @llvm.donothing()

define void @f(ptr %raw) gc "coreclr" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @llvm.donothing, i32 0, i32 0, i32 0, i32 0)
;                                                                                                                           ^^^^^^^^^^^^^^^
; | error[ill-formed]: the intrinsic `@llvm.donothing` has no address; it can only be called directly
  ret void
}

;> Invalid user of intrinsic instruction!
;>   %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @llvm.donothing, i32 0, i32 0, i32 0, i32 0)
;> Cannot take the address of an intrinsic!
;>   %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @llvm.donothing, i32 0, i32 0, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
