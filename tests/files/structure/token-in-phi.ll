; Tokens cannot be merged.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
entry:
  br label %next
next:
  %tok = phi token [ none, %entry ]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: a token cannot pass through a phi; relocate in each predecessor and merge the pointers
  ret void
}

;> PHI nodes cannot have token type!
;>   %tok = phi token [ none, %entry ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
