; A moving collector may run during any call. Pointers into its heap live in
; address space 1, and after a call each may have a new address.
; Edit anything: the rewritten function follows as you type.

declare void @do_work()
declare void @log(i64) "gc-leaf-function"

define i64 @read_after_call(ptr addrspace(1) %obj) gc "statepoint-example" {
entry:
  %field = getelementptr i8, ptr addrspace(1) %obj, i64 8
  %before = load i64, ptr addrspace(1) %field

  ; May collect, so it becomes a statepoint and %obj is relocated.
  call void @do_work()
  %after = load i64, ptr addrspace(1) %obj

  ; A leaf never collects, so it stays a plain call.
  call void @log(i64 %after)
  %sum = add i64 %before, %after
  ret i64 %sum
}
