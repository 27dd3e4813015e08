; Two edges from one block bring one value.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %join, label %join
join:
  %a = phi i32 [ 0, %entry ], [ 1, %entry ]
;                               ^
; | error[ill-formed]: `%a` has two different inputs from `%entry`
  ret void
}

;> PHI node has multiple entries for the same basic block with different incoming values!
;>   %a = phi i32 [ 0, %entry ], [ 1, %entry ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
