; An addrspacecast may change the bits, so no argument about null crosses one.
; RUN: check

@object = global i64 0
declare void @poll()
declare void @use(ptr addrspace(1)) "gc-leaf-function"
declare void @needs(ptr addrspace(1) nonnull) "gc-leaf-function"

define i1 @cast_null(ptr addrspace(1) %p) gc "statepoint-example" {
  %n = addrspacecast ptr null to ptr addrspace(1)
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %e = icmp eq ptr addrspace(1) %p, %n
;                               ^^
; | error[unrelocated-use]: `%p` is compared with `%n`, but the statepoint `%t` may have moved its object
; | fix: Add `%p` to `"gc-live"` and relocate it
  ret i1 %e
}

define i1 @plain_null(ptr addrspace(1) %p) gc "statepoint-example" {
  %n = bitcast ptr addrspace(1) null to ptr addrspace(1)
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
  %e = icmp eq ptr addrspace(1) %p, %n
  ret i1 %e
}

define void @declared_nonnull() gc "statepoint-example" {
  %q = addrspacecast ptr @object to ptr addrspace(1)
  call void @needs(ptr addrspace(1) %q)
;                                   ^^
; | note[nonnull-across-cast]: `%q` is passed as `nonnull`, but only `@object` is known to be, and an `addrspacecast` may turn it into null
  ret void
}

define void @through_zero_offset(ptr nonnull %r) gc "statepoint-example" {
  %q = addrspacecast ptr %r to ptr addrspace(1)
  %z = getelementptr i8, ptr addrspace(1) %q, i64 0
  call void @use(ptr addrspace(1) nonnull %z)
;                                         ^^
; | note[nonnull-across-cast]: `%z` is passed as `nonnull`, but only `%r` is known to be, and an `addrspacecast` may turn it into null
  ret void
}

define void @known_on_this_side(ptr addrspace(1) nonnull %p) gc "statepoint-example" {
  %z = bitcast ptr addrspace(1) %p to ptr addrspace(1)
  call void @needs(ptr addrspace(1) %z)
  ret void
}

define void @known_on_neither_side(ptr %r) gc "statepoint-example" {
  %q = addrspacecast ptr %r to ptr addrspace(1)
  call void @needs(ptr addrspace(1) %q)
  ret void
}
