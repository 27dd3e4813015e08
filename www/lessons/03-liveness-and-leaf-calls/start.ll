; Only adds one to a counter.
declare void @count_call()
; Allocates.
declare void @grow_heap()

define i1 @clear(ptr addrspace(1) %list,
                 ptr addrspace(1) %owner)
    gc "statepoint-example" {
entry:
  call void @count_call()
  call void @grow_heap()
  store i64 0, ptr addrspace(1) %list
  %owned = icmp ne ptr addrspace(1) %owner, null
  ret i1 %owned
}
