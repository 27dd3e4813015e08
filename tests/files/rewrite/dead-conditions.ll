; RUN: opt -S -passes=rewrite-statepoints-for-gc
; An allocation and a pure intrinsic go with the branch. %kept stays, as it is still used at that moment.
declare ptr @make() allockind("alloc")

define void @f(ptr addrspace(1) %p) gc "coreclr" {
  %new = call ptr @make()
  %masked = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %p, i64 -8)
  %a = icmp eq ptr %new, null
  %b = icmp eq ptr addrspace(1) %masked, null
  %both = and i1 %a, %b
  %kept = icmp eq ptr addrspace(1) %p, null
  br i1 %both, label %next, label %next
next:
  br i1 %kept, label %last, label %last
last:
  call void @keep() noreturn
  call void (...) @keep(i1 %kept)
  ret void
}
declare void @keep(...) "gc-leaf-function"

;>
;> ; Function Attrs: allockind("alloc")
;> declare ptr @make() #0
;>
;> define void @f(ptr addrspace(1) %p) gc "coreclr" {
;>   %kept = icmp eq ptr addrspace(1) %p, null
;>   br label %next
;>
;> next:                                             ; preds = %0
;>   br label %last
;>
;> last:                                             ; preds = %next
;>   call void @keep() #2
;>   unreachable
;> }
;>
;> declare void @keep(...) #1
;>
;> declare ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1), i64)
;>
;> attributes #0 = { allockind("alloc") }
;> attributes #1 = { "gc-leaf-function" }
;> attributes #2 = { noreturn }
