; Fixes keep the margin of a pasted diff, and find their place among attributes and bundles.
; RUN: check

+declare void @poll()
;^
; | note[snippet-completed]: read as a snippet: took the new side of the diff
+
+define ptr addrspace(1) @marked(ptr addrspace(1) %0) gc "statepoint-example" {
+  %2 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) nounwind "key"="a, b", !note !0
+  %3 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "deopt"(i32 1) ]
+  ret ptr addrspace(1) %0
;                       ^^
; | error[unrelocated-use]: `%0` is used after the statepoint `%2`, which may have moved its object
; | fix: Add `%0` to `"gc-live"` and relocate it
+}
+
+define ptr addrspace(1) @spilled(ptr addrspace(1) %p) gc "statepoint-example" {
+  %s = alloca ptr addrspace(1)
+  store ptr addrspace(1) %p, ptr %s ; é, kept
+  call void @poll()
+  %q = load ptr addrspace(1), ptr %s
;  ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
; | fix: Promote `%s` to SSA values
+  ret ptr addrspace(1) %q
+}
+
+!0 = !{}
