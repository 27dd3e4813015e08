; RUN: opt -S -passes=rewrite-statepoints-for-gc
; A jump to a known block that is not listed cannot happen.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  indirectbr ptr blockaddress(@f, %other), [label %listed]
listed:
  ret void
other:
  ret void
}

;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   unreachable
;> }
