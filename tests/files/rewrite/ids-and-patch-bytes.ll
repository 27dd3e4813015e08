; RUN: opt -S -passes=rewrite-statepoints-for-gc
; Readable values are used, the others give the default, and both attributes go.
define void @f() gc "coreclr" {
  call void @poll() "statepoint-id"="18446744073709551615" "statepoint-num-patch-bytes"="12"
  call void @poll() "statepoint-id"="0x10" "statepoint-num-patch-bytes"="-1" "other"
  ret void
}

declare void @poll()

;>
;> define void @f() gc "coreclr" {
;>   %statepoint_token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 -1, i32 12, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0)
;>   %statepoint_token1 = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2882400000, i32 0, ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) #0
;>   ret void
;> }
;>
;> declare void @poll()
;>
;> declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)
;>
;> attributes #0 = { "other" }
