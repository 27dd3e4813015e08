; A returned argument has the result's type.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare ptr addrspace(1) @make()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %r = call ptr addrspace(1) @make(i32 returned %n)
;                                               ^^
; | error[ill-formed]: a `returned` argument must have the result's type, `ptr addrspace(1)`
  ret void
}

;> Incompatible argument and return types for 'returned' attribute
;>   %r = call ptr addrspace(1) @make(i32 returned %n)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
