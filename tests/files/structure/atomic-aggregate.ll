; Atomic accesses are of simple types.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %a = load atomic { i32 }, ptr addrspace(1) %p acquire, align 4
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `{ i32 }` cannot be accessed atomically
  ret void
}

;> atomic load operand must have integer, pointer, floating point, or vector type!
;>   %a = load atomic { i32 }, ptr addrspace(1) %p acquire, align 4
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
