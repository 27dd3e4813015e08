; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Two variable steps cost 4 and three cost 6. An invoke doubles the cost.
define void @f(ptr addrspace(1) %p, i64 %n) gc "coreclr" personality ptr @pers {
entry:
  %one = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %n
  %two = getelementptr i8, ptr addrspace(1) %one, i64 %n
  %three = getelementptr i8, ptr addrspace(1) %two, i64 %n
  call void @poll()
  call void (...) @use(ptr addrspace(1) %one, ptr addrspace(1) %two, ptr addrspace(1) %three)
  invoke void @poll() to label %done unwind label %pad
done:
  call void (...) @use(ptr addrspace(1) %one, ptr addrspace(1) %two)
  ret void
pad:
  %caught = landingpad token cleanup
  ret void
}

declare void @poll()
declare void @use(...) "gc-leaf-function"
declare i32 @pers(...)

;>
;> define void @f(ptr addrspace(1) %p, i64 %n) gc "coreclr" personality ptr @pers {
;> entry:
;>   %one = getelementptr inbounds i8, ptr addrspace(1) %p, i64 %n
;>   %two = getelementptr i8, ptr addrspace(1) %one, i64 %n
;>   %three = getelementptr i8, ptr addrspace(1) %two, i64 %n
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p, ptr addrspace(1) %three) ]
;>   %p.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 0) ; (%p, %p)
;>   %three.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token, i32 0, i32 1) ; (%p, %three)
;>   %one.remat = getelementptr inbounds i8, ptr addrspace(1) %p.relocated, i64 %n
;>   %two.remat = getelementptr i8, ptr addrspace(1) %one.remat, i64 %n
;>   %one.remat1 = getelementptr inbounds i8, ptr addrspace(1) %p.relocated, i64 %n
;>   call void (...) @use(ptr addrspace(1) %one.remat1, ptr addrspace(1) %two.remat, ptr addrspace(1) %three.relocated)
;>   %statepoint_token4 = invoke token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %two.remat, ptr addrspace(1) %p.relocated) ]
;>           to label %done unwind label %pad
;>
;> done:                                             ; preds = %entry
;>   %two.relocated6 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token4, i32 1, i32 0) ; (%p.relocated, %two.remat)
;>   %p.relocated7 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %statepoint_token4, i32 1, i32 1) ; (%p.relocated, %p.relocated)
;>   %one.remat2 = getelementptr inbounds i8, ptr addrspace(1) %p.relocated7, i64 %n
;>   call void (...) @use(ptr addrspace(1) %one.remat2, ptr addrspace(1) %two.relocated6)
;>   ret void
;>
;> pad:                                              ; preds = %entry
;>   %caught = landingpad token
;>           cleanup
;>   %two.relocated = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 1, i32 0) ; (%p.relocated, %two.remat)
;>   %p.relocated5 = call coldcc ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %caught, i32 1, i32 1) ; (%p.relocated, %p.relocated)
;>   %one.remat3 = getelementptr inbounds i8, ptr addrspace(1) %p.relocated5, i64 %n
;>   ret void
;> }
;>
;> declare void @poll()
;>
;> declare void @use(...) #0
;>
;> declare i32 @pers(...)
;>
;> declare void @__tmp_use(...)
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> ; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
;> declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #1
;>
;> attributes #0 = { "gc-leaf-function" }
;> attributes #1 = { nocallback nofree nosync nounwind willreturn memory(none) }
