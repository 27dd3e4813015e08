; A phi has an input for each edge.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %a = phi i32 [ 0, %entry ]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^
; | error[ill-formed]: `%a` needs an input for each edge from `%side`
  ret void
}

;> PHINode should have one entry for each predecessor of its parent basic block!
;>   %a = phi i32 [ 0, %entry ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
