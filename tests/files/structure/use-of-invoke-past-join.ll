; An invoke's result needs its normal edge.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare i32 @personality(...)
declare void @use(ptr addrspace(1)) "gc-leaf-function"
declare ptr addrspace(1) @make()

define void @f(ptr addrspace(1) %p, i32 %n, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  br i1 %c, label %side, label %ok
side:
  %o = invoke ptr addrspace(1) @make() to label %ok unwind label %pad
pad:
  %lp = landingpad token cleanup
  ret void
ok:
  call void @use(ptr addrspace(1) %o)
;                                 ^^
; | error[ill-formed]: `%o` exists only on the normal edge of its invoke, and this use can be reached without taking that edge
  ret void
}

;> Instruction does not dominate all uses!
;>   %o = invoke ptr addrspace(1) @make()
;>           to label %ok unwind label %pad
;>   call void @use(ptr addrspace(1) %o)
;> statepoint opt: <stdin>: error: input module is broken!
;> exit status: 1
