source_filename = "tour.c"
target datalayout = "e-m:e-p270:32:32-i64:64-f80:128-n8:16:32:64-S128-ni:1"
target triple = "x86_64-unknown-linux-gnu"

%0 = type { i8, %pair }
%pair = type { i32, ptr addrspace(1) }
%"packed one" = type <{ i8, i64 }>
%unseen = type opaque

module asm ".globl marker"
$shared = comdat any
$"a b" = comdat largest

@0 = private unnamed_addr constant [6 x i8] c"a\22\\\0A\FF\00", align 1
@shared = linkonce_odr dso_local global %pair { i32 -7, ptr addrspace(1) null }, section "data", comdat, align 8, !note !0
@"odd name" = weak hidden thread_local(initialexec) local_unnamed_addr addrspace(1) externally_initialized global %"packed one" <{ i8 1, i64 2 }>, partition "p", code_model "large", comdat($"a b") #1
@outside = external global %unseen, no_sanitize_address
@wide = global { i256, i128, i1 } { i256 57896044618658097711785492504343953926634992332820282019728792003956564819967, i128 -170141183460469231731687303715884105728, i1 true }
@floats = global { half, bfloat, float, double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xR3F80, float 1.500000e+00, double 0x7FF8000000000000, x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000003FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@lanes = global [2 x <2 x i32>] [<2 x i32> splat (i32 3), <2 x i32> <i32 poison, i32 1>]
@inside = global ptr getelementptr inbounds nuw inrange(-4, 4) (i8, ptr @shared, i64 4)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr @inside to i64), i64 ptrtoaddr (ptr @shared to i64)) to i32)
@elsewhere = global [3 x ptr] [ptr addrspacecast (ptr addrspace(1) @"odd name" to ptr), ptr inttoptr (i64 16 to ptr), ptr blockaddress(@control, %far)]
@wrapped = global [3 x ptr] [ptr dso_local_equivalent @resolver, ptr no_cfi @resolver, ptr ptrauth (ptr @shared, i32 2, i64 7)]
@other = alias %0, ptr @shared
@chosen = ifunc void (), ptr @resolver

define ptr @resolver() {
  ret ptr null
}

; Function Attrs: cold alignstack(16) memory(read, argmem: readwrite) uwtable(sync) vscale_range(1,2)
declare !note !0 extern_weak cc200 noundef range(i32 0, 9) i32 @attributed(ptr byval(%pair) align 8, ptr captures(address, read_provenance) dereferenceable_or_null(8) initializes((0, 4), (8, 12)), float nofpclass(nan ninf), ...) unnamed_addr #0

declare i32 @personality(...)

declare void @takes(target("spirv.Image", float, 1, 0), <vscale x 2 x ptr>, { {}, [0 x i7] })

declare i64 @llvm.read_register.i64(metadata)

define internal fastcc <2 x i1> @arithmetic(i32 %a, float %"b c", <2 x i32> %0) section "text" align 16 prefix i32 1 prologue i8 -112 {
  %2 = add nuw nsw i32 %a, 1
  %3 = udiv exact i32 %2, 3
  %4 = or disjoint i32 %3, 8
  %5 = fneg fast float %"b c"
  %6 = frem reassoc nnan ninf nsz arcp contract float %5, 2.000000e+00
  %7 = trunc nuw i32 %4 to i8
  %8 = uitofp nneg i8 %7 to double
  %9 = fcmp nnan uno double %8, 0.000000e+00
  %10 = select afn i1 %9, float %5, float %6
  %11 = freeze i32 %4
  %12 = insertelement <2 x i32> %0, i32 %11, i64 0
  %13 = shufflevector <2 x i32> %12, <2 x i32> poison, <4 x i32> <i32 0, i32 poison, i32 3, i32 1>
  %14 = extractelement <4 x i32> %13, i8 %7
  %15 = insertvalue %0 undef, i32 %14, 1, 0
  %16 = extractvalue %0 %15, 1
  %17 = icmp samesign ult <2 x i32> %12, zeroinitializer
  ret <2 x i1> %17
}

define void @memory(ptr %p, <2 x i64> %offsets, i32 %count, ...) {
entry:
  %slots = alloca inalloca %pair, i32 %count, align 16
  %far = alloca i8, align 1, addrspace(5)
  %field = getelementptr nusw %0, ptr %p, <2 x i64> %offsets, i32 1, i32 0
  %old = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4, !range !1
  store atomic i32 %old, ptr %p release, align 4
  fence syncscope("singlethread") seq_cst
  %both = cmpxchg weak volatile ptr %p, i32 %old, i32 1 acq_rel monotonic, align 4
  %last = atomicrmw volatile usub_sat ptr %p, i32 1 monotonic, align 4
  %next = va_arg ptr %p, double
  %sp = notail call i64 @llvm.read_register.i64(metadata !2)
  %out = tail call i32 asm sideeffect inteldialect "mov $0, $1", "=r,r"(i32 %old) #2
  musttail call void (ptr, <2 x i64>, i32, ...) @memory(ptr %p, <2 x i64> %offsets, i32 %count, ...)
  ret void
}

define i32 @control(i32 %n, ptr %target) gc "statepoint-example" personality ptr @personality !dbg !5 {
entry:
    #dbg_value(!DIArgList(i32 %n, i32 1), !7, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !8)
  switch i32 %n, label %near [
    i32 1, label %far
    i32 2, label %"the loop"
  ], !dbg !8

near:                                             ; preds = %entry
  indirectbr ptr %target, [label %far]

far:                                              ; preds = %near, %entry
  callbr void asm "", "!i"()
          to label %"the loop" [label %done]

"the loop":                                       ; preds = %"the loop", %far, %entry
  %i = phi i32 [ 0, %entry ], [ 1, %far ], [ %got, %"the loop" ]
  %got = invoke signext i32 %target(i32 zeroext %i) #2 [ "deopt"(i32 %n), "mine"() ]
          to label %"the loop" unwind label %pad

pad:                                              ; preds = %"the loop"
  %thrown = landingpad { ptr, i32 }
          cleanup
          catch ptr @shared
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %thrown

done:                                             ; preds = %0, %far
  ret i32 0

0:                                                ; No predecessors!
  br label %done
}

define void @funclets(ptr %callee) personality ptr @personality {
entry:
  invoke void %callee()
          to label %done unwind label %tidy

tidy:                                             ; preds = %entry
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind label %dispatch

dispatch:                                         ; preds = %tidy
  %choice = catchswitch within none [label %handler] unwind to caller

handler:                                          ; preds = %dispatch
  %caught = catchpad within %choice [ptr null, i32 64]
  call void %callee() [ "funclet"(token %caught) ]
  catchret from %caught to label %done

done:                                             ; preds = %handler, %entry
  unreachable
}

attributes #0 = { cold alignstack=16 memory(read, argmem: readwrite) uwtable(sync) vscale_range(1,2) "flag" }
attributes #1 = { "kind"="data" }
attributes #2 = { nounwind }

!llvm.module.flags = !{!3}
!llvm.dbg.cu = !{!4}

!0 = distinct !{!0, null, !"text", ptr @shared, !{}}
!1 = !{i32 0, i32 9}
!2 = !{!"rsp"}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DICompileUnit(language: DW_LANG_C11, file: !6, emissionKind: FullDebug)
!5 = distinct !DISubprogram(name: "control", file: !6, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !4)
!6 = !DIFile(filename: "tour.c", directory: "/")
!7 = !DILocalVariable(name: "n", scope: !5)
!8 = !DILocation(line: 1, column: 2, scope: !5)
!9 = !DITemplateValueParameter(name: "N", value: i32 -1)
!10 = !GenericDINode(tag: DW_TAG_entry_point, operands: {!6, null})
