; RUN: run --quiet
; RUN: check
; RUN: rewrite
;--- main.ll
%pair = type { i32, i32 }
@format = private constant [13 x i8] c"%d %d %5.2s\0A\00"
declare i32 @printf(ptr, ...)
declare i32 @other()

define weak i32 @chosen() {
  ret i32 1
}

define internal i32 @own() {
  ret i32 ptrtoint (ptr getelementptr (%pair, ptr null, i32 1) to i32)
}

define void @main() {
  %a = call i32 @chosen()
  %own = call i32 @own()
  %other = call i32 @other()
  %b = add i32 %own, %other
  %count = call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, ptr @format)
  ret void
}

;--- other.ll
%pair = type { i64, i64 }

define i32 @chosen() {
  ret i32 2
}

define internal i32 @own() {
  ret i32 ptrtoint (ptr getelementptr (%pair, ptr null, i32 1) to i32)
}

define i32 @other() {
  %own = call i32 @own()
  ret i32 %own
}

;> 2 24    %d

;> ;--- main.ll
;>
;> %pair = type { i32, i32 }
;>
;> @format = private constant [13 x i8] c"%d %d %5.2s\0A\00"
;>
;> declare i32 @printf(ptr, ...)
;>
;> declare i32 @other()
;>
;> define weak i32 @chosen() {
;>   ret i32 1
;> }
;>
;> define internal i32 @own() {
;>   ret i32 ptrtoint (ptr getelementptr (%pair, ptr null, i32 1) to i32)
;> }
;>
;> define void @main() {
;>   %a = call i32 @chosen()
;>   %own = call i32 @own()
;>   %other = call i32 @other()
;>   %b = add i32 %own, %other
;>   %count = call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, ptr @format)
;>   ret void
;> }
;>
;> ;--- other.ll
;>
;> %pair = type { i64, i64 }
;>
;> define i32 @chosen() {
;>   ret i32 2
;> }
;>
;> define internal i32 @own() {
;>   ret i32 ptrtoint (ptr getelementptr (%pair, ptr null, i32 1) to i32)
;> }
;>
;> define i32 @other() {
;>   %own = call i32 @own()
;>   ret i32 %own
;> }
