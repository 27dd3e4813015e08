; The rewrite follows SSA values only. While %obj waits in a stack slot nothing
; relocates it, and LLVM says nothing. Promoting the slot (Settings) mends it.

declare void @do_work()

define i64 @spilled(ptr addrspace(1) %obj) gc "statepoint-example" {
entry:
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %obj, ptr %slot
  call void @do_work()
  %reloaded = load ptr addrspace(1), ptr %slot
  %value = load i64, ptr addrspace(1) %reloaded
  ret i64 %value
}
