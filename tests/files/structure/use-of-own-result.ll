; Only a phi may read itself.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %a = add i32 %a, 1
;              ^^
; | error[ill-formed]: `%a` uses its own result, which only a phi can do
  ret void
}

;> Only PHI nodes may reference their own value!
;>   %a = add i32 %a, 1
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
