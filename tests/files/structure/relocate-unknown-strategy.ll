; Only a known strategy can say what is managed.
; RUN: check
; RUN: opt -disable-output -passes=verify

declare void @poll()

define void @f(ptr addrspace(1) %p) gc "homemade" {
;                                      ^^^^^^^^^^
; | error[unknown-strategy]: `@f` names the unknown GC strategy `homemade`
; | fix: Define the strategy `homemade`
  %tok = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %tok, i32 0, i32 0)
  ret void
}

;> LLVM ERROR: unsupported GC: homemade
;> exit status: 1
