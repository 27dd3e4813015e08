; RUN: opt -S -passes=function(mem2reg),rewrite-statepoints-for-gc
; `undef` gives way to a constant, but not to a value that might be poison. `optnone` is respected.
define i32 @f(i32 %n, i1 %c) {
entry:
  %known = alloca i32
  %unknown = alloca i32
  br i1 %c, label %write, label %join
write:
  store i32 7, ptr %known
  store i32 %n, ptr %unknown
  br label %join
join:
  %a = load i32, ptr %known
  %b = load i32, ptr %unknown
  %sum = add i32 %a, %b
  ret i32 %sum
}
define void @untouched() noinline optnone {
  %slot = alloca i32
  ret void
}

;>
;> define i32 @f(i32 %n, i1 %c) {
;> entry:
;>   br i1 %c, label %write, label %join
;>
;> write:                                            ; preds = %entry
;>   br label %join
;>
;> join:                                             ; preds = %write, %entry
;>   %unknown.0 = phi i32 [ undef, %entry ], [ %n, %write ]
;>   %sum = add i32 7, %unknown.0
;>   ret i32 %sum
;> }
;>
;> ; Function Attrs: noinline optnone
;> define void @untouched() #0 {
;>   %slot = alloca i32, align 4
;>   ret void
;> }
;>
;> attributes #0 = { noinline optnone }
