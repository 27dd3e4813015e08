define i64 @keep(ptr addrspace(1) %list)
    gc "statepoint-example" {
  call void @add_root(ptr @latest)
  %item = call ptr addrspace(1) @allocate()
  store i64 7, ptr addrspace(1) %item
  store ptr addrspace(1) %item, ptr @latest
  store ptr addrspace(1) %item, ptr addrspace(1) %list
  call void @barrier(ptr addrspace(1) %list)
  call void @collect()
  %a = load ptr addrspace(1), ptr @latest
  %b = load ptr addrspace(1), ptr addrspace(1) %list
  %x = load i64, ptr addrspace(1) %a
  %y = load i64, ptr addrspace(1) %b
  %sum = add i64 %x, %y
  ret i64 %sum
}

@latest = global ptr addrspace(1) null

; The runtime.
declare ptr addrspace(1) @allocate()
    "gc-collects" "gc-allocates"="8"
declare void @collect() "gc-collects"
declare void @add_root(ptr "gc-root")
    "gc-leaf-function"
declare void @barrier(ptr addrspace(1) "gc-barrier")
    "gc-leaf-function"
