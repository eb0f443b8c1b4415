//! Sets of classes, which are all that the compiler knows of a value that is not constant.

use std::ops::{BitAnd, BitOr, Sub};

use crate::value::{Class, Layout, Tag};

/// A program has at most 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Classes(pub(crate) u128);

impl Classes {
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn has(self, class: Class) -> bool {
        Self::from(class).is_within(self)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Class> + Clone {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| Class(rest.trailing_zeros() as u8))
    }
}

impl From<Class> for Classes {
    fn from(class: Class) -> Self {
        Self(1u128.checked_shl(class.0.into()).unwrap_or(0))
    }
}

impl FromIterator<Class> for Classes {
    fn from_iter<I: IntoIterator<Item = Class>>(classes: I) -> Self {
        classes.into_iter().fold(Self(0), |all, class| all | class.into())
    }
}

impl BitOr for Classes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Classes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Classes {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

macro_rules! kinds {
    ($class:ident, $layout:ident, $has_truth:ident; $($(#[$doc:meta])* $kind:ident $test:literal $holds:expr,)*) => {
        /// A set of classes that has a name, whatever classes a program declares.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind {
            $($(#[$doc])* $kind,)*
        }

        impl Kind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            /// The kind that a primitive of the prelude tests for.
            pub(crate) fn tested_by(primitive: &str) -> Option<Self> {
                Self::named(primitive.strip_prefix("is_")?)
            }

            /// The primitive of this name gives a value back if it is of the kind, and else gives up.
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($test => Some(Self::$kind),)*
                    _ => None,
                }
            }

            /// `has_truth` says whether the class has a method that says if an instance is true.
            pub(crate) fn holds(self, $class: Class, tag: Tag, $has_truth: bool) -> bool {
                let $layout = tag.layout();
                match self {
                    $(Self::$kind => $holds,)*
                }
            }
        }
    };
}

kinds! {
    class, layout, has_truth;
    Any "any" true,
    Never "never" false,
    Nothing "nothing" class == Class::NONE,
    /// An int that fits a word.
    Int "int" class == Class::INT,
    Whole "any_int" matches!(class, Class::INT | Class::LARGE_INT),
    Bool "bool" layout == Layout::BOOL,
    Float "float" class == Class::FLOAT,
    Complex "complex" class == Class::COMPLEX,
    Number "number" matches!(layout, Layout::INT | Layout::NUMBER),
    Text "text" matches!(layout, Layout::SHORT_TEXT | Layout::CONSTANT_TEXT | Layout::TEXT),
    Pair "pair" class == Class::PAIR,
    Tuple "tuple" matches!(layout, Layout::PAIR | Layout::TUPLE),
    PlainTuple "plain_tuple" matches!(class, Class::PAIR | Class::TUPLE),
    List "list" layout == Layout::LIST,
    PlainList "plain_list" class == Class::LIST,
    /// A list, or a tuple in the heap.
    Sequence "sequence" layout.is_sequence(),
    Dict "dict" layout == Layout::DICT,
    PlainDict "plain_dict" class == Class::DICT,
    Set "set" layout == Layout::SET,
    PlainSet "plain_set" matches!(class, Class::SET | Class::FROZENSET),
    Table "table" matches!(layout, Layout::DICT | Layout::SET),
    Watched "watched" layout.is_watched(class),
    Container "container" layout.is_sequence() || matches!(layout, Layout::DICT | Layout::SET),
    Sized "sized" layout.is_sized(),
    /// Equal to another such value only if their words are.
    Shallow "shallow" !layout.is_deep(),
    /// True unless its word has nothing but a tag.
    Simple "simple" !layout.is_deep() && !layout.is_sized() && class != Class::INT && !has_truth,
    /// We keep no track of which of two equal ones it is.
    Anonymous "anonymous" matches!(class, Class::PAIR | Class::TUPLE | Class::TEXT | Class::CONSTANT_TEXT | Class::SHORT_TEXT | Class::FUNCTION | Class::RANGE)
        || matches!(layout, Layout::INT | Layout::NUMBER),
    /// An instance of a declared class that is no container.
    PlainObject "plain_object" class.is_declared() && matches!(layout, Layout::OBJECT | Layout::DEEP_OBJECT),
    /// It holds no other value, and has no method of the file's.
    Flat "flat" !layout.is_in_heap() || matches!(layout, Layout::CONSTANT_TEXT | Layout::TEXT | Layout::NUMBER),
    Function "function" class == Class::FUNCTION,
    Type "type" class == Class::TYPE,
    Generator "generator" class == Class::GENERATOR,
    Range "range" class == Class::RANGE,
}
