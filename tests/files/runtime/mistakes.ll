; RUN: check
declare void @a() "gc-colects"
;                 ^^^^^^^^^^^^
; | error[bad-runtime]: `"gc-colects"` is no attribute of a runtime's description
; | fix: Use `"gc-collects"`
declare void @b() "gc-collects" "gc-leaf-function"
;                 ^^^^^^^^^^^^^
; | error[bad-runtime]: `"gc-collects"` contradicts `"gc-leaf-function"`
declare void @c(ptr) "gc-root"
;                    ^^^^^^^^^
; | error[bad-runtime]: `"gc-root"` belongs on a parameter of a function, or on a global
declare void @d(i64 "gc-root")
;                   ^^^^^^^^^
; | error[bad-runtime]: `"gc-root"` is for a parameter that is a pointer
declare ptr addrspace(1) @e(i64 %n) "gc-allocates"="8 * %m"
;                                   ^^^^^^^^^^^^^^
; | error[bad-runtime]: `"gc-allocates"` cannot be read: `%m` is no integer parameter
declare ptr addrspace(1) @f() "gc-references"="0..8"
;                             ^^^^^^^^^^^^^^^
; | error[bad-runtime]: `"gc-references"` is for a function that has `"gc-allocates"`
declare ptr addrspace(1) @g() #0
declare void @h() "gc-tags"="9" "gc-leaf-funtion"
;                 ^^^^^^^^^
; | error[bad-runtime]: `"gc-tags"` takes a mask of low bits, from 1 to 7
;                               ^^^^^^^^^^^^^^^^^
; | error[bad-runtime]: `"gc-leaf-funtion"` is no attribute of a runtime's description
; | fix: Use `"gc-leaf-function"`

attributes #0 = { "gc-allocates" "gc-references"="all" }
;                                ^^^^^^^^^^^^^^^
; | error[bad-runtime]: `"gc-references"` takes `none`, or ranges of bytes such as `8..8 + 8 * %count`
