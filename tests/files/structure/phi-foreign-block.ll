; A phi names only predecessors.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %a = phi i32 [ 0, %entry ], [ 1, %join ]
;                                  ^^^^^
; | error[ill-formed]: `%join` does not branch to the block of `%a`
  ret void
}

;> PHI node entries do not match predecessors!
;>   %a = phi i32 [ 0, %entry ], [ 1, %join ]
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
