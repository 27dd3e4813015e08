; RUN: check
; No GC pointer is needed for this.
define void @f(ptr %raw, <vscale x 2 x i64> %at) gc "coreclr" {
  %all = getelementptr i8, ptr %raw, <vscale x 2 x i64> %at
  call void @poll()
  ret void
}
declare void @poll()
