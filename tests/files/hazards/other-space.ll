; A reference that crosses a safepoint in an address space that is not managed.
; RUN: check

; gc-strategy: small addrspaces=1
declare void @poll()
declare i32 @personality(...)
declare void @native(ptr) "gc-leaf-function"

define void @field_in_loop(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  %raw = addrspacecast ptr addrspace(1) %p to ptr
  %f = getelementptr i8, ptr %raw, i64 8
  br label %loop
loop:
  call void @native(ptr %f)
;                       ^^
; | warning[pointer-in-other-space]: `%f` still holds the address that `%p` had before the call to `@poll`
  call void @poll()
  br i1 %c, label %loop, label %done
done:
  ret void
}

define ptr addrspace(1) @and_back(ptr addrspace(1) %p) gc "small" personality ptr @personality {
entry:
  %n = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  invoke void @poll() to label %ok unwind label %pad
ok:
  %q = addrspacecast ptr addrspace(3) %n to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-other-space]: `%q` is rebuilt from the address that `%p` had before the call to `@poll`
; | fix: Have `small` manage address space 3 too
  ret ptr addrspace(1) %q
pad:
  %lp = landingpad token cleanup
  ret ptr addrspace(1) null
}

define <2 x ptr> @vector(<2 x ptr addrspace(1)> %v) gc "statepoint-example" {
  %raw = addrspacecast <2 x ptr addrspace(1)> %v to <2 x ptr>
  call void @poll()
  ret <2 x ptr> %raw
;               ^^^^
; | warning[pointer-in-other-space]: `%raw` still holds the address that `%v` had before the call to `@poll`
}

define ptr addrspace(1) @compressed_merge(ptr addrspace(1) %p, i1 %c) gc "small" {
  %n = load ptr addrspace(4), ptr addrspace(1) %p
  call void @poll()
  %m = select i1 %c, ptr addrspace(4) %n, ptr addrspace(4) null
  %q = addrspacecast ptr addrspace(4) %m to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-other-space]: `%n` becomes the GC pointer `%q`, but crossed the call to `@poll` untracked
; | fix: Have `small` manage address space 4 too
  ret ptr addrspace(1) %q
}

define void @cast_after(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @poll()
  %raw = addrspacecast ptr addrspace(1) %p to ptr
  call void @native(ptr %raw)
  ret void
}

define void @cast_each_trip(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  br label %loop
loop:
  %raw = addrspacecast ptr addrspace(1) %p to ptr
  call void @native(ptr %raw)
  call void @poll()
  br i1 %c, label %loop, label %done
done:
  ret void
}

define i8 @never_a_reference(ptr addrspace(3) %shared) gc "statepoint-example" {
  call void @poll()
  %v = load i8, ptr addrspace(3) %shared
  ret i8 %v
}

define ptr addrspace(1) @plain_pointer(ptr %r) gc "statepoint-example" {
  call void @poll()
  %q = addrspacecast ptr %r to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[pointer-in-other-space]: `%r` becomes the GC pointer `%q`, but crossed the call to `@poll` untracked, which is safe only if it is not the address of an object that can move
  ret ptr addrspace(1) %q
}
