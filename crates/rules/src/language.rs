//! The languages in which the library speaks to people.

/// A language for messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    /// Whichever of the two wordings is in this language.
    #[doc(hidden)]
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Self::English => english,
            Self::Chinese => chinese,
        }
    }
}

/// Something that can be put into words for a player.
pub trait Localize {
    /// The words, with no full stop, so that they can be part of a sentence.
    fn localize(&self, language: Language) -> String;
}

/// Makes a [`Localize`] type an error whose `Display` is its English message.
macro_rules! english_error {
    ($error:ty) => {
        impl std::fmt::Display for $error {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&$crate::Localize::localize(self, $crate::Language::English))
            }
        }

        impl std::error::Error for $error {}
    };
}
pub(crate) use english_error;

/// Makes a classic error speak the words of its namesake in [`variant`](crate::variant).
macro_rules! worded_as_variant {
    ($error:ident) => {
        impl $crate::Localize for $error {
            fn localize(&self, language: $crate::Language) -> String {
                $crate::variant::$error::from(*self).localize(language)
            }
        }

        $crate::language::english_error!($error);
    };
}
pub(crate) use worded_as_variant;
