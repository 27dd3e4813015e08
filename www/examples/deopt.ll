; A "deopt" bundle lists what an interpreter would need to take over this frame.
; Compiled code never reads %receiver again, yet the bundle keeps it live.

declare i64 @speculate(i64)

define i64 @compiled(ptr addrspace(1) %receiver, ptr addrspace(1) %obj) gc "statepoint-example" {
entry:
  %guess = call i64 @speculate(i64 7) [ "deopt"(i32 42, ptr addrspace(1) %receiver) ]
  store i64 %guess, ptr addrspace(1) %obj
  ret i64 %guess
}
