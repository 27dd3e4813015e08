declare void @do_work()

define i64 @length(ptr addrspace(1) %text)
    gc "statepoint-example" {
entry:
  %missing = icmp eq ptr addrspace(1) %text, null
  br i1 %missing, label %none, label %some
none:
  ret i64 0
some:
  call void @do_work()
  %raw = addrspacecast ptr addrspace(1) %text to ptr
  %length = load i64, ptr %raw
  ret i64 %length
}
