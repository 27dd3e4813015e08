; A relocate needs a statepoint.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token none, i32 0, i32 0)
;                                                                    ^^^^
; | error[bad-statepoint]: `gc.relocate` needs the token of a statepoint, which `none` is not
  ret void
}

;> gc relocate is incorrectly tied to the statepoint
;>   %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token none, i32 0, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
