//! The words for an instruction's flags.

use crate::ir::Flags;

macro_rules! flag_words {
    ($($flag:ident $word:literal)*) => {
        pub fn named(word: &str) -> Option<Flags> {
            match word {
                $($word => Some(Flags::$flag),)*
                _ => None,
            }
        }

        pub fn words(flags: Flags) -> impl Iterator<Item = &'static str> {
            const WORDS: &[(Flags, &str)] = &[$((Flags::$flag, $word),)*];
            let candidates = if flags.is_empty() { &[] } else { WORDS };
            candidates.iter().filter(move |(flag, _)| flags.contains(*flag)).map(|&(_, word)| word)
        }
    };
}

flag_words! {
    INBOUNDS "inbounds" NUSW "nusw" NUW "nuw" NSW "nsw" EXACT "exact" DISJOINT "disjoint"
    NNEG "nneg" SAMESIGN "samesign" FAST "fast" REASSOC "reassoc" NNAN "nnan" NINF "ninf"
    NSZ "nsz" ARCP "arcp" CONTRACT "contract" AFN "afn" WEAK "weak" VOLATILE "volatile"
    INALLOCA "inalloca" SWIFTERROR "swifterror"
}
