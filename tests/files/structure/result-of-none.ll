; A result needs a statepoint.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %r = call i32 @llvm.experimental.gc.result.i32(token none)
;                                                      ^^^^
; | error[bad-statepoint]: `gc.result` needs the token of a statepoint, which `none` is not
  ret void
}

;> gc.result operand #1 must be from a statepoint
;>   %r = call i32 @llvm.experimental.gc.result.i32(token none)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
