; Where `%inner` comes from is not shown, so its base may well be right.
; RUN: check

  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %object, ptr addrspace(1) %inner) ]
; ^^
; | note[snippet-completed]: read as a snippet: wrapped the loose instructions in a function with a GC; took `%object` and `%inner` as passed in; declared `@poll`
  %object.moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0)
  %inner.moved = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
;                                                                                      ^
; | unsure[wrong-base]: `%inner` is relocated against `%object`, but nothing shows that it points into it
  store i8 0, ptr addrspace(1) %inner.moved
