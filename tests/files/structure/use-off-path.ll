; A definition dominates its uses.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %side, label %join
side:
  %a = add i32 %n, 1
  br label %join
join:
  %b = add i32 %a, 1
;              ^^
; | error[ill-formed]: `%a` is not defined on every path to this use
  ret void
}

;> Instruction does not dominate all uses!
;>   %a = add i32 %n, 1
;>   %b = add i32 %a, 1
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
