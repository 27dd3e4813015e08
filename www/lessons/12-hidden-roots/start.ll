declare void @do_work()

define void @link(ptr addrspace(1) %node,
                  ptr addrspace(1) %next)
    gc "statepoint-example" {
entry:
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %node, ptr %slot
  %bits = ptrtoint ptr addrspace(1) %next to i64

  call void @do_work()

  %from = load ptr addrspace(1), ptr %slot
  %to = inttoptr i64 %bits to ptr addrspace(1)
  store ptr addrspace(1) %to, ptr addrspace(1) %from
  ret void
}
