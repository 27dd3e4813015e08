; RUN: check
; opt looks for a user of %field that is more than a hint.
define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %field = getelementptr i8, ptr addrspace(1) %p, i64 8
  call void @poll()
  call void @llvm.assume(i1 true) [ "nonnull"(ptr addrspace(1) %field) ]
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 crashes here: `llvm.assume` is the only user of the derived pointer `%field`
  ret void
}
declare void @poll()
