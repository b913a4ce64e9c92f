//! The methods that all builders share.

/// Builder methods for fields of type `Option<T>`. Each takes a value or an `Option`, so that a
/// caller can pass on what its own user may have left out.
macro_rules! setters {
    ($($(#[$doc:meta])+ $field:ident: $kind:ty),+ $(,)?) => {$(
        $(#[$doc])+
        #[must_use]
        pub fn $field(mut self, $field: impl Into<Option<$kind>>) -> Self {
            self.$field = $field.into();
            self
        }
    )+};
}

pub(crate) use setters;
