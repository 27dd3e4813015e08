; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Neither function opts in, so nothing changes and nothing is stripped.
define ptr addrspace(1) @shadow(ptr addrspace(1) noalias %p) gc "shadow-stack" {
  call void @poll()
  ret ptr addrspace(1) %p
}
define ptr addrspace(1) @none(ptr addrspace(1) dereferenceable(8) %p) {
  call void @poll()
  ret ptr addrspace(1) %p
}

declare void @poll()

;>
;> define ptr addrspace(1) @shadow(ptr addrspace(1) noalias %p) gc "shadow-stack" {
;>   call void @poll()
;>   ret ptr addrspace(1) %p
;> }
;>
;> define ptr addrspace(1) @none(ptr addrspace(1) dereferenceable(8) %p) {
;>   call void @poll()
;>   ret ptr addrspace(1) %p
;> }
;>
;> declare void @poll()
