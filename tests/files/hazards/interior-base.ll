; Interior pointers that the rewrite takes for bases.
; RUN: check

declare void @poll()
declare i32 @personality(...)
declare ptr addrspace(1) @same(ptr addrspace(1) returned) "gc-leaf-function"

define ptr addrspace(1) @masked_index(ptr addrspace(1) %p, i64 %i) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 %i
  %m = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %d, i64 -16)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[interior-base]: `%m` points into the middle of `%p`, but the rewrite takes it for a base
  %f = getelementptr i8, ptr addrspace(1) %m, i64 4
  call void @poll()
  ret ptr addrspace(1) %f
}

define <2 x ptr addrspace(1)> @masked_vector(<2 x ptr addrspace(1)> %v) gc "statepoint-example" {
  %d = getelementptr i8, <2 x ptr addrspace(1)> %v, i64 40
  %m = call <2 x ptr addrspace(1)> @llvm.ptrmask.v2p1.v2i64(<2 x ptr addrspace(1)> %d, <2 x i64> splat (i64 -8))
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[interior-base]: `%m` points into the middle of `%v`, but the rewrite takes it for a base
  call void @poll()
  ret <2 x ptr addrspace(1)> %m
}

define ptr addrspace(1) @merged(ptr addrspace(1) %p, ptr addrspace(1) %q, i1 %c) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 8
  %l = call ptr addrspace(1) @llvm.launder.invariant.group.p1(ptr addrspace(1) %d)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[interior-base]: `%l` points into the middle of `%p`, but the rewrite takes it for a base
  %m = select i1 %c, ptr addrspace(1) %l, ptr addrspace(1) %q
  call void @poll()
  ret ptr addrspace(1) %m
}

define ptr addrspace(1) @returned(ptr addrspace(1) %p) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 8
  %r = call ptr addrspace(1) @same(ptr addrspace(1) %d)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[interior-base]: `%r` points into the middle of `%p`, but the rewrite takes it for a base
  call void @poll()
  ret ptr addrspace(1) %r
}

define ptr addrspace(1) @integer_arithmetic(ptr addrspace(1) %p) gc "statepoint-example" {
  %i = ptrtoint ptr addrspace(1) %p to i64
  %j = add i64 %i, 24
  %d = inttoptr i64 %j to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[interior-base]: `%d` points into the middle of `%p`, but the rewrite takes it for a base
  call void @poll()
  ret ptr addrspace(1) %d
}

define ptr addrspace(1) @nested_member(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 8
  %in = insertvalue { ptr addrspace(1) } poison, ptr addrspace(1) %d, 0
;                                        ^^^^^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `poison`, an aggregate that holds a GC pointer
  %out = insertvalue { i8, { ptr addrspace(1) } } poison, { ptr addrspace(1) } %in, 1
  %m = select i1 %c, { i8, { ptr addrspace(1) } } %out, { i8, { ptr addrspace(1) } } zeroinitializer
  %x = extractvalue { i8, { ptr addrspace(1) } } %m, 1, 0
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[interior-base]: `%x` points into the middle of `%p`, but the rewrite takes it for a base
  call void @poll()
  ret ptr addrspace(1) %x
}

define void @deopt_cursor(ptr addrspace(1) %p, i1 %c) gc "statepoint-example" personality ptr @personality {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %p, %entry ], [ %next, %ok ]
  invoke void @poll() [ "deopt"(ptr addrspace(1) %at) ] to label %ok unwind label %pad
;                                                ^^^
; | warning[interior-base]: `%at` points into the middle of `%p`, but the rewrite takes it for a base
ok:
  %next = getelementptr i8, ptr addrspace(1) %at, i64 8
  br i1 %c, label %loop, label %done
done:
  ret void
pad:
  %lp = landingpad token cleanup
  ret void
}

define ptr addrspace(1) @asked_for_base(ptr addrspace(1) %p) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 20
  %m = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %d, i64 -8)
  %b = call ptr addrspace(1) @llvm.experimental.gc.get.pointer.base.p1.p1(ptr addrspace(1) %m)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[interior-base]: the rewrite answers as if `%m` were the base, but it points into `%p`
  ret ptr addrspace(1) %b
}

define <2 x ptr addrspace(1)> @broadcast_of_second(<2 x ptr addrspace(1)> %v, <2 x ptr addrspace(1)> %w) gc "statepoint-example" {
  %d = getelementptr i8, <2 x ptr addrspace(1)> %v, i64 16
  %s = shufflevector <2 x ptr addrspace(1)> %d, <2 x ptr addrspace(1)> %w, <2 x i32> <i32 2, i32 2>
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[wrong-base]: `%s` comes from `%w`, but the rewrite gives it the base `poison`
  call void @poll()
  ret <2 x ptr addrspace(1)> %s
}

define <2 x ptr addrspace(1)> @broadcast_of_interior(<2 x ptr addrspace(1)> %v, <2 x ptr addrspace(1)> %w) gc "statepoint-example" {
  %d = getelementptr i8, <2 x ptr addrspace(1)> %v, i64 16
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[interior-base]: `%d` points into the middle of `%v`, but the rewrite takes it for a base
  %s = shufflevector <2 x ptr addrspace(1)> %w, <2 x ptr addrspace(1)> %d, <2 x i32> <i32 2, i32 2>
  call void @poll()
  ret <2 x ptr addrspace(1)> %s
}

define <2 x ptr addrspace(1)> @broadcast_of_first(<2 x ptr addrspace(1)> %v, <2 x ptr addrspace(1)> %w) gc "statepoint-example" {
  %d = getelementptr i8, <2 x ptr addrspace(1)> %v, i64 16
  %s = shufflevector <2 x ptr addrspace(1)> %w, <2 x ptr addrspace(1)> %d, <2 x i32> zeroinitializer
  call void @poll()
  ret <2 x ptr addrspace(1)> %s
}

define ptr addrspace(1) @untagged(ptr addrspace(1) %p) gc "statepoint-example" {
  %tagged = getelementptr i8, ptr addrspace(1) %p, i64 3
  %m = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %tagged, i64 -8)
  call void @poll()
  ret ptr addrspace(1) %m
}

define ptr addrspace(1) @masked_base(ptr addrspace(1) %p) gc "statepoint-example" {
  %m = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %p, i64 -8)
  call void @poll()
  ret ptr addrspace(1) %m
}

define ptr addrspace(1) @masked_after(ptr addrspace(1) %p) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 20
  call void @poll()
  %m = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %d, i64 -8)
  ret ptr addrspace(1) %m
}

define ptr addrspace(1) @other_member(ptr addrspace(1) %p) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 8
  %a = insertvalue { ptr addrspace(1), ptr addrspace(1) } poison, ptr addrspace(1) %p, 0
;                                                         ^^^^^^
; | note[opt-asserts]: an LLVM built with assertions aborts on `poison`, an aggregate that holds a GC pointer
  %b = insertvalue { ptr addrspace(1), ptr addrspace(1) } %a, ptr addrspace(1) %d, 1
  %x = extractvalue { ptr addrspace(1), ptr addrspace(1) } %b, 0
  call void @poll()
  ret ptr addrspace(1) %x
}

define void @deopt_first_field(ptr addrspace(1) %p) gc "statepoint-example" {
  %d = getelementptr { i64, i64 }, ptr addrspace(1) %p, i32 0, i32 0
  call void @poll() [ "deopt"(ptr addrspace(1) %d) ]
  ret void
}

define ptr addrspace(1) @lanes(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  %d = getelementptr i8, ptr addrspace(1) %p, i64 8
  %a = insertelement <2 x ptr addrspace(1)> poison, ptr addrspace(1) %d, i32 0
  %b = insertelement <2 x ptr addrspace(1)> %a, ptr addrspace(1) %q, i32 1
  %x = extractelement <2 x ptr addrspace(1)> %b, i32 0
  call void @poll()
  ret ptr addrspace(1) %x
}
