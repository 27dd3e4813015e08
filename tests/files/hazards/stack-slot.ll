; A GC pointer in a stack slot goes stale at a safepoint.
; RUN: check

%Pair = type { i64, [2 x { i8, ptr addrspace(1) }] }
declare void @poll()
declare i32 @personality(...)
declare ptr addrspace(1) @make()
declare void @init(ptr)
declare void @show(ptr)
declare void @produce(ptr sret(%Pair))

define void @variable_in_loop(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  %s = alloca ptr addrspace(1)
  call void @llvm.lifetime.start.p0(ptr %s)
  store ptr addrspace(1) %p, ptr %s
  br label %loop
loop:
  %node = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
; | fix: Promote `%s` to SSA values
  %next = load ptr addrspace(1), ptr addrspace(1) %node
  store ptr addrspace(1) %next, ptr %s
  call void @poll()
  br i1 %c, label %loop, label %done
done:
  ret void
}

define ptr addrspace(1) @on_one_path(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
entry:
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  br i1 %c, label %new, label %join
new:
  %o = call ptr addrspace(1) @make()
  store ptr addrspace(1) %o, ptr %s
  br label %join
join:
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
; | fix: Promote `%s` to SSA values
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @behind_dead_edge(ptr addrspace(1) %p) gc "statepoint-example" {
entry:
  %s = alloca ptr addrspace(1)
  br i1 true, label %side, label %join
side:
  %o = load ptr addrspace(1), ptr addrspace(1) %p
  store ptr addrspace(1) %o, ptr %s
  br label %join
join:
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
; | fix: Promote `%s` to SSA values
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @read_in_pad(ptr addrspace(1) %p) gc "statepoint-example" personality ptr @personality {
entry:
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  invoke void @poll() to label %ok unwind label %pad
ok:
  ret ptr addrspace(1) null
pad:
  %lp = landingpad token cleanup
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
; | fix: Promote `%s` to SSA values
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @nested_field(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca %Pair
  %f = getelementptr %Pair, ptr %s, i32 0, i32 1, i32 1, i32 1
  store ptr addrspace(1) %p, ptr %f
  call void @poll()
  %g = getelementptr i8, ptr %s, i64 32
  %q = load ptr addrspace(1), ptr %g
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @raw_bytes(<2 x ptr addrspace(1)> %v) gc "statepoint-example" {
  %s = alloca [16 x i8]
  store <2 x ptr addrspace(1)> %v, ptr %s
  call void @poll()
  %g = getelementptr i8, ptr %s, i64 8
  %q = load ptr addrspace(1), ptr %g
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @array(ptr addrspace(1) %p, i64 %i, i64 %j) gc "statepoint-example" {
  %s = alloca ptr addrspace(1), i32 8
  %a = getelementptr ptr addrspace(1), ptr %s, i64 %i
  store ptr addrspace(1) %p, ptr %a
  call void @poll()
  %b = getelementptr ptr addrspace(1), ptr %s, i64 %j
  %q = load ptr addrspace(1), ptr %b
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @lent_to_the_safepoint(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  call void @show(ptr %s)
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@show`
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @filled_by_callee() gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  call void @init(ptr %s)
  call void @poll()
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the call to `@poll`
  ret ptr addrspace(1) %q
}

define void @lent_each_trip(i1 %c) gc "statepoint-example" {
entry:
  %s = alloca %Pair
; ^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: the stack slot `%s` holds a GC pointer during the call to `@poll`, but is not a root
  store %Pair zeroinitializer, ptr %s
;             ^^^^^^^^^^^^^^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `zeroinitializer`, an aggregate that holds a GC pointer
  br label %loop
loop:
  call void @show(ptr %s)
  call void @poll()
  br i1 %c, label %loop, label %done
done:
  ret void
}

define void @returned_struct() gc "statepoint-example" {
  %s = alloca %Pair
; ^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: the stack slot `%s` holds a GC pointer during the call to `@poll`, but is not a root
  call void @produce(ptr sret(%Pair) %s)
  call void @poll()
  call void @show(ptr %s)
  ret void
}

define void @copied_in_and_out(ptr %from, ptr %to) gc "statepoint-example" {
  %s = alloca %Pair
; ^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: the stack slot `%s` holds a GC pointer during the call to `@poll`, but is not a root
  call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr %from, i64 40, i1 false)
  call void @poll()
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %s, i64 40, i1 false)
  ret void
}

define ptr addrspace(1) @listed_only_once(ptr addrspace(1) %p) gc "statepoint-example" {
  %s = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %s
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr %s) ]
  %u = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %q = load ptr addrspace(1), ptr %s
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%s` during the statepoint `%u`
; | fix: List `%s` in `"gc-live"`, which makes it a root
  ret ptr addrspace(1) %q
}
