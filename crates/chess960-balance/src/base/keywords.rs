//! Settings that users name by a word.

/// Lets an enum be parsed from these words, in either case, and printed as them. `$unknown` gives
/// the error for any other text.
macro_rules! keywords {
    ($kind:ty, $unknown:expr, $($variant:ident = $word:literal),+) => {
        impl std::str::FromStr for $kind {
            type Err = $crate::base::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let known = [$(($word, Self::$variant)),+].into_iter();
                let mut named = known.filter(|(word, _)| word.eq_ignore_ascii_case(text));
                named.next().map(|(_, variant)| variant).ok_or_else($unknown)
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $word,)+ })
            }
        }
    };
}

pub(crate) use keywords;
