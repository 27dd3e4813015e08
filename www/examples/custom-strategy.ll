; A strategy says which address spaces the collector manages. This comment
; defines one, and Settings edits it.
; gc-strategy: toy-lang addrspaces=2,3

declare void @do_work()

define void @spaces(ptr addrspace(1) %raw, ptr addrspace(2) %young, ptr addrspace(3) %old) gc "toy-lang" {
entry:
  call void @do_work()
  store i64 1, ptr addrspace(1) %raw
  store i64 2, ptr addrspace(2) %young
  store i64 3, ptr addrspace(3) %old
  ret void
}

; With no strategy, a function is left alone.
define void @unmanaged(ptr addrspace(2) %young) {
entry:
  call void @do_work()
  store i64 2, ptr addrspace(2) %young
  ret void
}
