; An intrinsic has its own parameter types.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @llvm.assume(i32)

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  call void @llvm.assume(i32 %n)
;           ^^^^^^^^^^^^
; | error[ill-formed]: `@llvm.assume` must be declared and called as `void (i1)`
  ret void
}

;> Intrinsic has incorrect argument type!
;>   call void @llvm.assume(i32 %n)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
