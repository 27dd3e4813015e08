; RUN: check
; RUN: rewrite
; gc-strategy: by-hand rewrite=no
define void @f() gc "by-hand" {
  call void @poll()
  ret void
}

declare void @poll()

;>
;> define void @f() gc "by-hand" {
;>   call void @poll()
;>   ret void
;> }
;>
;> declare void @poll()
