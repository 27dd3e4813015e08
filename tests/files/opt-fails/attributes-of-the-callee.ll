; RUN: check
; One attribute must be added to the statepoint, and one does not suit it.
declare void @throws(ptr swifterror)

define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %error = alloca swifterror ptr
  call void @throws(ptr %error)
  call void @throws(ptr swifterror %error) "vector-function-abi-variant"="_ZGV_LLVM_N2v_throws(poll)"
  ret void
}
