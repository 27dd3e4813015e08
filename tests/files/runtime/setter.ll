; A poll that nobody asked for does not part a store from its barrier.
; RUN: check
declare void @collect() "gc-collects"
declare void @request() "gc-leaf-function" "gc-requests"
declare void @barrier(ptr addrspace(1) "gc-barrier") "gc-leaf-function"

define void @gc.safepoint_poll() {
  call void @collect()
  ret void
}

define void @set(ptr addrspace(1) %holder, ptr addrspace(1) %value) gc "statepoint-example" {
  store ptr addrspace(1) %value, ptr addrspace(1) %holder
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | note[missing-barrier]: if you place polls with LLVM, one will stand between this store and its barrier
  call void @barrier(ptr addrspace(1) %holder)
  ret void
}
