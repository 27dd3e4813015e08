; What a call or a load claims must hold of a collector that moves objects.
; RUN: check

declare void @poll()
declare void @die() noreturn
declare void @takes_plain(ptr)
declare i64 @gives_word()
declare i32 @personality(...)

define ptr addrspace(1) @mismatched(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @takes_plain(ptr addrspace(1) %p)
;                                         ^^
; | warning[call-type-mismatch]: `%p` is a GC pointer, but `@takes_plain` takes no GC pointer here
  %q = call ptr addrspace(1) @gives_word()
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[call-type-mismatch]: this call expects a GC pointer, but `@gives_word` returns no GC pointer
  ret ptr addrspace(1) %q
}

define ptr addrspace(1) @against_null(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) null, ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
;                                                                            ^
; | warning[wrong-base]: `%p` is relocated against `null`, which never moves
; | fix: Relocate it against `%p`
  ret ptr addrspace(1) %q
}

define void @unwinds_from_noreturn(ptr addrspace(1) %p) gc "statepoint-example" personality ptr @personality {
entry:
  %i = ptrtoint ptr addrspace(1) %p to i64
  invoke void @die() to label %never unwind label %caught
never:
;^^^^^
; | note[dead-code-removed]: the block `%never` cannot be reached, so the rewrite removes it
  ret void
caught:
  %pad = landingpad token cleanup
  %at = inttoptr i64 %i to ptr
  store i8 0, ptr %at
;                 ^^^
; | warning[pointer-as-integer]: `%at` still holds the address that `%p` had before the call to `@die`
  ret void
}
