; RUN: opt -S -passes=rewrite-statepoints-for-gc
; The address of a deleted block becomes 1, wherever it stands.
@table = constant [1 x i64] [i64 ptrtoint (ptr blockaddress(@f, %gone) to i64)]
define ptr @earlier() {
  ret ptr blockaddress(@f, %gone)
}

define void @f(ptr %out) gc "coreclr" {
  store ptr blockaddress(@f, %gone), ptr %out
  ret void
gone:
  ret void
}

;>
;> @table = constant [1 x i64] [i64 ptrtoint (ptr inttoptr (i32 1 to ptr) to i64)]
;>
;> define ptr @earlier() {
;>   ret ptr inttoptr (i32 1 to ptr)
;> }
;>
;> define void @f(ptr %out) gc "coreclr" {
;>   store ptr inttoptr (i32 1 to ptr), ptr %out, align 8
;>   ret void
;> }
