; Odd but legal: an undefined token, an integer that nothing relocates, a wide zero, a
; write-only statepoint, another lane count, a vector base, and a cycle in dead code.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p, i32 %n, <2 x ptr addrspace(1)> %v) gc "statepoint-example" {
entry:
  %u = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token undef, i32 5, i32 5)
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i64 0, i8 0) memory(write) [ "gc-live"(i32 %n, <2 x ptr addrspace(1)> %v, ptr addrspace(1) %p) ]
  %q = call <4 x ptr addrspace(1)> @llvm.experimental.gc.relocate.v4p1(token %tok, i32 1, i32 1)
  %r = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 1, i32 2)
;                                                                              ^
; | warning[wrong-base]: `%p` is relocated against `%v`, another argument that is its own base
; | fix: Relocate it against `%p`
  ret void
dead:
;^^^^
; | note[dead-code-removed]: the block `%dead` cannot be reached, so the rewrite removes it
  %loop = getelementptr i8, ptr addrspace(1) %loop, i64 0
  ret void
}
