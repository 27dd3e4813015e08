; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Each block ends at its first instruction, but for the store to a managed null.
define void @f(i32 %n, ptr addrspace(1) %p) gc "coreclr" {
entry:
  switch i32 %n, label %managed [ i32 0, label %assume  i32 1, label %callee  i32 2, label %store ]
assume:
  call void @llvm.assume(i1 false)
  br label %managed
callee:
  call void null(ptr addrspace(1) %p)
  br label %managed
store:
  store ptr addrspace(1) %p, ptr null
  br label %managed
managed:
  store ptr addrspace(1) %p, ptr addrspace(1) null
  ret void
}
declare void @llvm.assume(i1)

;>
;> define void @f(i32 %n, ptr addrspace(1) %p) gc "coreclr" {
;> entry:
;>   switch i32 %n, label %managed [
;>     i32 0, label %assume
;>     i32 1, label %callee
;>     i32 2, label %store
;>   ]
;>
;> assume:                                           ; preds = %entry
;>   unreachable
;>
;> callee:                                           ; preds = %entry
;>   unreachable
;>
;> store:                                            ; preds = %entry
;>   unreachable
;>
;> managed:                                          ; preds = %entry
;>   store ptr addrspace(1) %p, ptr addrspace(1) null, align 8
;>   ret void
;> }
;>
;> declare void @llvm.assume(i1)
