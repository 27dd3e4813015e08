//! The language's lists of words.

use crate::ir::{Ordering, Predicate, RmwOp};
use crate::syntax::flags;

/// Defines a test for each set of words, and [`all`] over them.
macro_rules! word_sets {
    ($($(#[$doc:meta])* $test:ident: $($word:literal)*;)*) => {
        $($(#[$doc])* pub fn $test(word: &str) -> bool { matches!(word, $($word)|*) })*

        fn is_listed(word: &str) -> bool {
            $($test(word))||*
        }

        /// The words that a slip of the hand may have been meant for.
        pub fn all() -> impl Iterator<Item = &'static str> {
            [$($($word,)*)*].into_iter()
        }
    };
}

word_sets! {
    opens_statement: "define" "declare" "attributes" "target" "source_filename" "module"
        "uselistorder" "uselistorder_bb";

    is_opcode: "ret" "br" "switch" "indirectbr" "invoke" "callbr" "resume" "unreachable"
        "cleanupret" "catchret" "catchswitch" "fneg" "add" "sub" "mul" "udiv" "sdiv" "urem" "srem"
        "shl" "lshr" "ashr" "and" "or" "xor" "fadd" "fsub" "fmul" "fdiv" "frem" "trunc" "zext"
        "sext" "fptrunc" "fpext" "fptoui" "fptosi" "uitofp" "sitofp" "ptrtoint" "ptrtoaddr"
        "inttoptr" "bitcast" "addrspacecast" "icmp" "fcmp" "select" "freeze" "phi"
        "extractelement" "insertelement" "shufflevector" "extractvalue" "insertvalue" "alloca"
        "load" "store" "fence" "cmpxchg" "atomicrmw" "getelementptr" "call" "tail" "musttail"
        "notail" "va_arg" "landingpad" "catchpad" "cleanuppad";

    /// Other integer types are told by their form.
    is_type: "void" "ptr" "label" "metadata" "token" "half" "bfloat" "float" "double" "x86_fp80"
        "fp128" "ppc_fp128" "x86_amx" "x86_mmx" "target" "i1" "i8" "i16" "i32" "i64";

    is_simple_constant: "true" "false" "null" "none" "undef" "poison" "zeroinitializer";

    is_linkage: "private" "internal" "available_externally" "linkonce" "weak" "common"
        "appending" "extern_weak" "linkonce_odr" "weak_odr" "external";

    is_preemption: "dso_local" "dso_preemptable";

    is_visibility: "default" "hidden" "protected";

    is_storage_class: "dllimport" "dllexport";

    is_node_kind: "DIArgList" "DIAssignID" "DIBasicType" "DICommonBlock" "DICompileUnit"
        "DICompositeType" "DIDerivedType" "DIEnumerator" "DIExpression" "DIFile"
        "DIFixedPointType" "DIGenericSubrange" "DIGlobalVariable" "DIGlobalVariableExpression"
        "DIImportedEntity" "DILabel" "DILexicalBlock" "DILexicalBlockFile" "DILocalVariable"
        "DILocation" "DIMacro" "DIMacroFile" "DIModule" "DINamespace" "DIObjCProperty"
        "DIStringType" "DISubprogram" "DISubrange" "DISubrangeType" "DISubroutineType"
        "DITemplateTypeParameter" "DITemplateValueParameter" "GenericDINode";

    is_unnamed_addr: "unnamed_addr" "local_unnamed_addr";

    is_sanitizer_option: "no_sanitize_address" "no_sanitize_hwaddress" "sanitize_memtag"
        "sanitize_address_dyninit";

    is_comdat_kind: "any" "exactmatch" "largest" "nodeduplicate" "samesize";

    is_asm_option: "sideeffect" "alignstack" "inteldialect" "unwind";

    is_convention: "ccc" "fastcc" "coldcc" "tailcc" "ghccc" "anyregcc" "graalcc" "swiftcc"
        "swifttailcc" "preserve_mostcc" "preserve_allcc" "preserve_nonecc" "cxx_fast_tlscc"
        "cfguard_checkcc" "hhvmcc" "hhvm_ccc" "win64cc" "intel_ocl_bicc" "x86_stdcallcc"
        "x86_fastcallcc" "x86_thiscallcc" "x86_vectorcallcc" "x86_regcallcc" "x86_intrcc"
        "x86_64_sysvcc" "arm_apcscc" "arm_aapcscc" "arm_aapcs_vfpcc" "aarch64_vector_pcs"
        "aarch64_sve_vector_pcs" "aarch64_sme_preservemost_from_x0"
        "aarch64_sme_preservemost_from_x1" "aarch64_sme_preservemost_from_x2" "msp430_intrcc"
        "avr_intrcc" "avr_signalcc" "m68k_rtdcc" "ptx_kernel" "ptx_device" "spir_kernel"
        "spir_func" "amdgpu_vs" "amdgpu_ls" "amdgpu_hs" "amdgpu_es" "amdgpu_gs" "amdgpu_ps"
        "amdgpu_cs" "amdgpu_cs_chain" "amdgpu_cs_chain_preserve" "amdgpu_kernel" "amdgpu_gfx"
        "amdgpu_gfx_whole_wave" "riscv_vector_cc" "riscv_vls_cc" "cheriot_compartmentcallcc"
        "cheriot_compartmentcalleecc" "cheriot_librarycallcc";

    is_function_flag: "allocalign" "alwaysinline" "builtin" "cold" "convergent" "coro_elide_safe"
        "coro_only_destroy_when_complete" "disable_sanitizer_instrumentation"
        "fn_ret_thunk_extern" "hot" "hybrid_patchable" "inlinehint" "jumptable" "minsize"
        "mustprogress" "naked" "nobuiltin" "nocallback" "nocf_check" "nocreateundeforpoison"
        "nodivergencesource" "noduplicate" "nofree" "noimplicitfloat" "noinline" "nomerge"
        "nonlazybind" "noprofile" "norecurse" "noredzone" "noreturn" "nosanitize_bounds"
        "nosanitize_coverage" "nosync" "nounwind" "null_pointer_is_valid" "optdebug"
        "optforfuzzing" "optnone" "optsize" "presplitcoroutine" "returns_twice" "safestack"
        "sanitize_address" "sanitize_alloc_token" "sanitize_hwaddress" "sanitize_memory"
        "sanitize_memtag" "sanitize_numerical_stability" "sanitize_realtime"
        "sanitize_realtime_blocking" "sanitize_thread" "sanitize_type" "shadowcallstack"
        "skipprofile" "speculatable" "speculative_load_hardening" "ssp" "sspreq" "sspstrong"
        "strictfp" "uwtable" "willreturn" "readnone" "readonly" "writeonly" "argmemonly"
        "inaccessiblememonly" "inaccessiblemem_or_argmemonly";

    is_value_flag: "allocalign" "allocptr" "dead_on_return" "dead_on_unwind" "immarg" "inreg"
        "nest" "noalias" "nocapture" "noext" "nofree" "nonnull" "noundef" "readnone" "readonly"
        "returned" "signext" "swiftasync" "swifterror" "swiftself" "writable" "writeonly"
        "zeroext";

    takes_argument: "align" "alignstack" "allockind" "allocsize" "captures" "dereferenceable"
        "dereferenceable_or_null" "initializes" "memory" "nofpclass" "range" "vscale_range";

    is_connective: "addrspace" "alias" "asm" "atomic" "blockaddress" "c" "caller" "catch" "cc" "cleanup"
        "comdat" "constant" "distinct" "filter" "from" "gc" "global" "ifunc" "opaque" "partition"
        "personality" "prefix" "prologue" "read" "readwrite" "section" "splat" "syncscope" "to" "type"
        "thread_local" "vscale" "within" "write" "x";

    takes_type: "byref" "byval" "elementtype" "inalloca" "preallocated" "sret";
}

/// Forks of LLVM name their calling conventions as LLVM does.
pub fn may_be_convention(word: &str) -> bool {
    word.len() > "gcc".len() && word.ends_with("cc")
}

/// The name under which LLVM prints the calling convention `cc<number>`.
pub fn convention_numbered(number: u32) -> Option<&'static str> {
    /// Runs of consecutive numbers, each after its first number.
    const RUNS: [(u32, &str); 11] = [
        (8, "fastcc coldcc ghccc"),
        (13, "anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc tailcc"),
        (19, "cfguard_checkcc swifttailcc preserve_nonecc"),
        (
            64,
            "x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc \
              x86_thiscallcc ptx_kernel ptx_device",
        ),
        (
            75,
            "spir_func spir_kernel intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc \
              hhvm_ccc x86_intrcc avr_intrcc avr_signalcc",
        ),
        (87, "amdgpu_vs amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_kernel x86_regcallcc amdgpu_hs"),
        (95, "amdgpu_ls amdgpu_es aarch64_vector_pcs aarch64_sve_vector_pcs"),
        (100, "amdgpu_gfx"),
        (
            102,
            "aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x2 amdgpu_cs_chain \
               amdgpu_cs_chain_preserve m68k_rtdcc graalcc",
        ),
        (110, "riscv_vector_cc aarch64_sme_preservemost_from_x1"),
        (
            124,
            "amdgpu_gfx_whole_wave cheriot_compartmentcallcc cheriot_compartmentcalleecc \
               cheriot_librarycallcc",
        ),
    ];
    let (first, names) = RUNS.iter().rfind(|(first, _)| *first <= number)?;
    names.split_whitespace().nth((number - first) as usize)
}

/// The number of the calling convention that is printed as `name`.
#[cfg(any(feature = "cli", feature = "worker"))]
pub fn convention_number(name: &str) -> Option<u32> {
    let numbered = name.strip_prefix("cc").and_then(|digits| digits.parse().ok());
    numbered.or_else(|| (0..128).find(|&number| convention_numbered(number) == Some(name)))
}

/// Whether an instruction or a prototype may hold `word`.
pub fn is_vocabulary(word: &str) -> bool {
    let is_numbered =
        |prefix| word.strip_prefix(prefix).is_some_and(|rest: &str| rest.parse::<u32>().is_ok());
    is_listed(word)
        || is_numbered("i")
        || is_numbered("cc")
        || may_be_convention(word)
        || flags::named(word).is_some()
        || word.parse::<Predicate>().is_ok()
        || word.parse::<Ordering>().is_ok()
        || word.parse::<RmwOp>().is_ok()
}
