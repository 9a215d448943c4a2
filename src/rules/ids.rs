//! Enums whose variants have an id in scenario files and reports.

/// A closed set of values, each with the id that users write.
pub trait Named: Copy + 'static {
    const ALL: &'static [Self];

    fn id(self) -> &'static str;

    fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.id() == id)
    }
}

/// Declares an enum and its [`Named`] ids together. `as usize` gives a variant's place in `ALL`.
macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $id:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name { $($(#[$each])* $variant),+ }

        impl $crate::rules::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn id(self) -> &'static str {
                match self { $(Self::$variant => $id),+ }
            }
        }
    };
}
pub(crate) use named;
