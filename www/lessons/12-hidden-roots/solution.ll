declare void @do_work()

define void @link(ptr addrspace(1) %node,
                  ptr addrspace(1) %next)
    gc "statepoint-example" {
entry:
  call void @do_work()
  store ptr addrspace(1) %next, ptr addrspace(1) %node
  ret void
}
