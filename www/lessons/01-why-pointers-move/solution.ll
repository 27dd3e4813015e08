@latest = global ptr addrspace(1) null

; May allocate, so it may collect.
declare void @do_work()

define i64 @read(ptr addrspace(1) %obj)
    gc "statepoint-example" {
entry:
  store i64 42, ptr addrspace(1) %obj
  store ptr addrspace(1) %obj, ptr @latest
  call void @do_work()
  %value = load i64, ptr addrspace(1) %obj
  ret i64 %value
}
