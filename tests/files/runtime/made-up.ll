; RUN: run --quiet
@format = constant [16 x i8] c"%d|%hhu|%c|%.1f\00"
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
declare i32 @putchar(i32)
declare ptr @memset(ptr, i32, i64)
declare i32 @unknown()

define void @main() {
  %given = call i32 @unknown()
  %more = add i32 %given, 1
  %a = call i32 (ptr, ...) @printf(ptr @format, i32 %more, i32 -1, i32 65, double 2.25)
  %text = alloca [4 x i8]
  store i32 0, ptr %text
  %b = call ptr @memset(ptr %text, i32 120, i64 3)
  %c = call i32 @putchar(i32 32)
  %d = call i32 @puts(ptr %text)
  ret void
}

;> <made up>|255|A|2.2 xxx
