; RUN: check
; RUN: rewrite
; gc-strategy: by-hand rewrite=no
define void @f() gc "by-hand" {
  call void @poll()
  ret void
}

declare void @poll()

;> ; gc-strategy: by-hand addrspaces=1 rewrite=no
;>
;> define void @f() gc "by-hand" {
;>   call void @poll()
;>   ret void
;> }
;>
;> declare void @poll()
