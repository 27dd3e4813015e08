; The poll's slots move to the caller's entry, and each return becomes a jump.
; RUN: opt -S -passes=place-safepoints

declare i1 @look(ptr)

define void @gc.safepoint_poll() nounwind {
entry:
  %state = alloca i64
  %wanted = call i1 @look(ptr %state)
  br i1 %wanted, label %slow, label %fast
slow:
  %more = alloca i64
  br label %later
later:
  call i1 @look(ptr %more)
  ret void
fast:
  ret void
}

define void @work() gc "coreclr" {
  ret void
}

;>
;> declare i1 @look(ptr)
;>
;> ; Function Attrs: nounwind
;> define void @gc.safepoint_poll() #0 {
;> entry:
;>   %state = alloca i64, align 8
;>   %wanted = call i1 @look(ptr %state)
;>   br i1 %wanted, label %slow, label %fast
;>
;> slow:                                             ; preds = %entry
;>   %more = alloca i64, align 8
;>   br label %later
;>
;> later:                                            ; preds = %slow
;>   %0 = call i1 @look(ptr %more)
;>   ret void
;>
;> fast:                                             ; preds = %entry
;>   ret void
;> }
;>
;> define void @work() gc "coreclr" {
;>   %state.i = alloca i64, align 8
;>   %savedstack.i = call ptr @llvm.stacksave.p0()
;>   call void @llvm.lifetime.start.p0(ptr %state.i)
;>   %wanted.i = call i1 @look(ptr %state.i) #0
;>   br i1 %wanted.i, label %slow.i, label %fast.i
;>
;> slow.i:                                           ; preds = %0
;>   %more.i = alloca i64, align 8
;>   %1 = call i1 @look(ptr %more.i) #0
;>   call void @llvm.lifetime.end.p0(ptr %state.i)
;>   call void @llvm.stackrestore.p0(ptr %savedstack.i)
;>   br label %gc.safepoint_poll.exit
;>
;> fast.i:                                           ; preds = %0
;>   call void @llvm.lifetime.end.p0(ptr %state.i)
;>   call void @llvm.stackrestore.p0(ptr %savedstack.i)
;>   br label %gc.safepoint_poll.exit
;>
;> gc.safepoint_poll.exit:                           ; preds = %fast.i, %slow.i
;>   ret void
;> }
;>
;> declare ptr @llvm.stacksave.p0()
;>
;> declare void @llvm.lifetime.start.p0(ptr)
;>
;> declare void @llvm.lifetime.end.p0(ptr)
;>
;> declare void @llvm.stackrestore.p0(ptr)
;>
;> attributes #0 = { nounwind }
