; An intrinsic has all its parameters.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token undef, i32 0)
;                            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[bad-statepoint]: `@llvm.experimental.gc.relocate.p1` must be declared and called as `<pointer> (token, i32, i32)`
  ret void
}

;> Callsite was not defined with variable arguments!
;>   %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token undef, i32 0)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
