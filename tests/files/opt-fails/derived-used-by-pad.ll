; RUN: check
; Nothing may stand in front of a pad, so %field is rebuilt after the call.
define void @f(ptr addrspace(1) %p) gc "coreclr" personality ptr @personality {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  call void @poll()
  invoke void (...) @keep() to label %done unwind label %pad
pad:
  %cleanup = cleanuppad within none [ptr addrspace(1) %field]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: in front of this pad it rebuilds the derived pointer `%field`
  cleanupret from %cleanup unwind to caller
done:
  ret void
}
declare void @poll()
declare void @keep(...) "gc-leaf-function"
declare i32 @personality(...)
