; Stack slots that look like those in stack-slot.ll, but are fine.
; RUN: check

%Vec = type { i64, ptr addrspace(1) }
@frames = global ptr null
declare void @poll()
declare i32 @personality(...)
declare void @use(ptr addrspace(1)) "gc-leaf-function"
declare void @get(ptr)
declare void @get_other(ptr)

define ptr addrspace(1) @read_before(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  %q = load ptr addrspace(1), ptr %s
  call void @poll()
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @written_again(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @poll()
  store ptr addrspace(1) %p, ptr %s
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @holds_null() gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) null, ptr %s
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
}

define i1 @only_tested_for_null(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
  %z = icmp eq ptr addrspace(1) %q, null
  ret i1 %z
}

define i64 @other_field(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca %Vec
  %f = getelementptr %Vec, ptr %s, i32 0, i32 1
  store ptr addrspace(1) %p, ptr %f
  store i64 3, ptr %s
  call void @poll()
  %n = load i64, ptr %s
  ret i64 %n
}

define ptr addrspace(1) @other_path(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  br i1 %c, label %slow, label %fast
slow:
  call void @poll()
  ret ptr addrspace(1) null
fast:
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
}

define void @out_parameter(i1 %c) gc "statepoint-example" {
entry:
  %s = alloca ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[pointer-in-stack-slot]: the stack slot `%s` holds a GC pointer during the call to `@poll`, but is not a root
  br label %loop
loop:
  call void @get(ptr %s)
  %a = load ptr addrspace(1), ptr %s
  call void @use(ptr addrspace(1) %a)
  call void @poll()
  call void @get_other(ptr %s)
  %b = load ptr addrspace(1), ptr %s
  call void @use(ptr addrspace(1) %b)
  call void @poll()
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @same_element(ptr addrspace(1) %p, i64 %i, i1 %c) gc "statepoint-example" {
entry:
  %s = alloca [4 x ptr addrspace(1)]
  br label %loop
loop:
  %a = getelementptr ptr addrspace(1), ptr %s, i64 %i
  store ptr addrspace(1) %p, ptr %a
  %q = load ptr addrspace(1), ptr %a
  call void @use(ptr addrspace(1) %q)
  call void @poll()
  br i1 %c, label %loop, label %done
done:
  ret void
}

define ptr addrspace(1) @cleared(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @poll()
  call void @llvm.memset.p0.i64(ptr %s, i8 0, i64 8, i1 false)
  %q = load ptr addrspace(1), ptr %s
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @across_a_leaf(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @use(ptr addrspace(1) %p)
  %q = load ptr addrspace(1), ptr %s
  call void @poll()
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @listed(ptr addrspace(1) %p) gc "statepoint-example" personality ptr @personality {
entry:
  %s = alloca %Vec
  %f = getelementptr %Vec, ptr %s, i32 0, i32 1
  store ptr addrspace(1) %p, ptr %f
  %t = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %s) ] to label %ok unwind label %pad
ok:
  %q = load ptr addrspace(1), ptr %f
  ret ptr addrspace(1) %q
pad:
  %lp = landingpad token cleanup
  ret ptr addrspace(1) null
}

define ptr addrspace(1) @registered(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr %s, ptr @frames
  store ptr addrspace(1) %p, ptr %s
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | unsure[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}
