; RUN: check
; One attribute must be added to the statepoint, and one does not suit it.
declare void @throws(ptr swifterror)

define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %error = alloca swifterror ptr
  call void @throws(ptr %error)
;                       ^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it passes this to the statepoint without `swifterror`
  call void @throws(ptr swifterror %error) "vector-function-abi-variant"="_ZGV_LLVM_N2v_throws(poll)"
; ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
; | warning[opt-fails]: `opt` 22 writes invalid IR here: it copies `"vector-function-abi-variant"` to the statepoint, where it cannot hold
  ret void
}
