; The entry poll stands before the first call, which is the barrier.
; RUN: check --polls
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
; | warning[missing-barrier]: `%value` is stored in `%holder`, and no write barrier runs before the poll's call to `@collect`
  call void @barrier(ptr addrspace(1) %holder)
  ret void
}
