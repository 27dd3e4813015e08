; Phis open their block.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %b = add i32 %n, 1
  %a = phi i32 [ 0, %entry ], [ 1, %side ]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: a phi must come before every other instruction of its block
  ret void
}

;> PHI nodes not grouped at top of basic block!
;>   %a = phi i32 [ 0, %entry ], [ 1, %side ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
