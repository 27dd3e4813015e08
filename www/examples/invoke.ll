; The collector may run whether the callee returns or throws, so both edges
; get relocates. On the unwind edge the landing pad stands for the statepoint.

declare i64 @may_throw()
declare i32 @personality(...)

define void @attempt(ptr addrspace(1) %obj) gc "statepoint-example" personality ptr @personality {
entry:
  %result = invoke i64 @may_throw()
          to label %returned unwind label %threw

returned:
  store i64 %result, ptr addrspace(1) %obj
  ret void

threw:
  %pad = landingpad token
          cleanup
  store i64 -1, ptr addrspace(1) %obj
  ret void
}
