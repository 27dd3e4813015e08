; Nothing branches to the entry.
; RUN: check
; RUN: opt -disable-output -passes=verify

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" {
entry:
  br label %entry
;          ^^^^^^
; | error[ill-formed]: nothing may branch to the entry block `%entry`; put a new block in front of it
}

;> Entry block to function must not have predecessors!
;> label %entry
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
