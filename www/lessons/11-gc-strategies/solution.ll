; gc-strategy: toy-lang addrspaces=1,3

declare void @do_work()

define void @send(ptr addrspace(1) %object,
                  ptr addrspace(2) %device,
                  ptr addrspace(3) %string)
    gc "toy-lang" {
entry:
  call void @do_work()
  %byte = load i8, ptr addrspace(3) %string
  store i8 %byte, ptr addrspace(2) %device
  store i8 1, ptr addrspace(1) %object
  ret void
}
