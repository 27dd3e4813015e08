; A statepoint keeps only the deopt and transition bundles of its call.
; RUN: check

declare void @poll()
declare i32 @personality(...)
declare void @use(ptr addrspace(1)) "gc-leaf-function"

define void @signed(ptr %f) gc "statepoint-example" personality ptr @personality {
entry:
  invoke void %f() [ "deopt"(), "ptrauth"(i32 0, i64 7) ] to label %ok unwind label %pad
;                               ^^^^^^^^^^^^^^^^^^^^^^^
; | warning[bundle-dropped]: the rewrite drops the `"ptrauth"` bundle when it wraps this call
ok:
  ret void
pad:
  %lp = landingpad token cleanup
  ret void
}

define void @slot_on_plain_call() gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  call void @poll() [ "gc-live"(ptr %s) ]
;                     ^^^^^^^^^^^^^^^^^
; | warning[bundle-dropped]: the rewrite drops the `"gc-live"` bundle when it wraps this call
  ret void
}

define void @kept() gc "statepoint-example" {
  call void @poll() [ "deopt"(i32 1), "gc-transition"() ]
  ret void
}

define void @on_a_leaf(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @use(ptr addrspace(1) %p) [ "custom"(i32 1) ]
  ret void
}
