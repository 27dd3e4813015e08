; An address may hide behind an intrinsic, in a slot of plain bytes, or behind a slot's own address.
; RUN: check

declare void @poll()
declare void @lookup(ptr)

define void @masked(ptr addrspace(1) %p) gc "statepoint-example" {
  %raw = addrspacecast ptr addrspace(1) %p to ptr
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %raw, i64 -8)
  call void @poll()
  store i8 0, ptr %aligned
;                 ^^^^^^^^
; | warning[pointer-in-other-space]: `%aligned` still holds the address that `%p` had before the call to `@poll`
  ret void
}

define ptr addrspace(1) @checked_sum(ptr addrspace(1) %p) gc "statepoint-example" {
  %address = ptrtoint ptr addrspace(1) %p to i64
  %pair = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %address, i64 16)
  %sum = extractvalue { i64, i1 } %pair, 0
  call void @poll()
  %end = inttoptr i64 %sum to ptr addrspace(1)
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-as-integer]: `%end` is rebuilt from the address that `%p` had before the call to `@poll`
  ret ptr addrspace(1) %end
}

define i1 @both_stale(ptr addrspace(1) %p) gc "statepoint-example" {
  %first = ptrtoint ptr addrspace(1) %p to i64
  call void @poll()
  %second = ptrtoint ptr addrspace(1) %p to i64
  call void @poll()
  %same = icmp eq i64 %first, %second
;                     ^^^^^^
; | warning[pointer-as-integer]: `%first` is the address that `%p` had before the call to `@poll`, but the other operand is from after it
  ret i1 %same
}

define ptr addrspace(1) @plain_bytes() gc "statepoint-example" {
  %result = alloca [16 x i8]
  call void @lookup(ptr sret([16 x i8]) %result)
  call void @poll()
  %field = getelementptr i8, ptr %result, i64 8
  %found = load ptr addrspace(1), ptr %field
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%result` during the call to `@poll`
  ret ptr addrspace(1) %found
}

define ptr addrspace(1) @by_reference(ptr addrspace(1) %p) gc "statepoint-example" {
  %local = alloca ptr addrspace(1)
  %reference = alloca ptr
  store ptr addrspace(1) %p, ptr %local
  store ptr %local, ptr %reference
  call void @poll()
  %address = load ptr, ptr %reference
  %found = load ptr addrspace(1), ptr %address
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[pointer-in-stack-slot]: this reads a GC pointer that was in the stack slot `%local` during the call to `@poll`
  ret ptr addrspace(1) %found
}
