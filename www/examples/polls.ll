; A collection starts only when every thread is at a safepoint. Of these three
; loops only the first needs a poll. Put the cursor on a loop's branch to see why.

define void @visit(ptr addrspace(1) %list, i16 %size) gc "statepoint-example" {
entry:
  br label %walk

walk:
  %node = phi ptr addrspace(1) [ %list, %entry ], [ %rest, %walk ]
  %rest = load ptr addrspace(1), ptr addrspace(1) %node
  %is_last = icmp eq ptr addrspace(1) %rest, null
  br i1 %is_last, label %count, label %walk

count:
  %i = phi i16 [ 0, %walk ], [ %next, %count ]
  %next = add i16 %i, 1
  %more = icmp ult i16 %next, %size
  br i1 %more, label %count, label %retry

retry:
  %failed = call i1 @send(i16 %next)
  br i1 %failed, label %retry, label %done

done:
  ret void
}

declare i1 @send(i16)

; Each poll is a copy of this body.
define void @gc.safepoint_poll() {
entry:
  %wanted = load volatile i1, ptr @gc_requested
  br i1 %wanted, label %slow, label %done

slow:
  call void @gc_slow_path()
  br label %done

done:
  ret void
}

@gc_requested = external global i1
declare void @gc_slow_path()
