; A definition comes before its uses.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
  %a = add i32 %b, 1
;              ^^
; | error[ill-formed]: `%b` is not defined on every path to this use
  %b = add i32 %n, 1
  ret void
}

;> Instruction does not dominate all uses!
;>   %b = add i32 %n, 1
;>   %a = add i32 %b, 1
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
