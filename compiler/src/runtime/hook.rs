//! The special methods that the runtime calls, and the operators that they stand for.

/// The prelude numbers the operators in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Sub,
    Mul,
    TrueDiv,
    FloorDiv,
    Mod,
    Pow,
    LShift,
    RShift,
    And,
    Or,
    Xor,
}

impl Operator {
    pub(crate) const ALL: [Self; 12] = [
        Self::Add,
        Self::Sub,
        Self::Mul,
        Self::TrueDiv,
        Self::FloorDiv,
        Self::Mod,
        Self::Pow,
        Self::LShift,
        Self::RShift,
        Self::And,
        Self::Or,
        Self::Xor,
    ];
}

/// The prelude numbers them in this order, in which each is followed or preceded by its mirror.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Lt,
    Gt,
    Le,
    Ge,
}

impl Order {
    pub(crate) const ALL: [Self; 4] = [Self::Lt, Self::Gt, Self::Le, Self::Ge];

    pub(super) fn mirrored(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) fn holds(self, ordering: std::cmp::Ordering) -> bool {
        match self {
            Self::Lt => ordering.is_lt(),
            Self::Gt => ordering.is_gt(),
            Self::Le => ordering.is_le(),
            Self::Ge => ordering.is_ge(),
        }
    }
}

/// An index into [`HOOKS`].
#[derive(Clone, Copy)]
pub(crate) struct Hook(pub(crate) usize);

/// Each one's name, without its underscores, and how many arguments it takes.
#[rustfmt::skip]
pub(crate) const HOOKS: [(&str, usize); 53] = [
    ("eq", 2), ("ne", 2), ("hash", 1), ("bool", 1), ("len", 1), ("contains", 2), ("getitem", 2),
    ("setitem", 3), ("delitem", 2), ("missing", 2), ("str", 1), ("repr", 1), ("format", 2),
    ("lt", 2), ("gt", 2), ("le", 2), ("ge", 2),
    ("add", 2), ("sub", 2), ("mul", 2), ("truediv", 2), ("floordiv", 2), ("mod", 2), ("pow", 2),
    ("lshift", 2), ("rshift", 2), ("and", 2), ("or", 2), ("xor", 2),
    ("radd", 2), ("rsub", 2), ("rmul", 2), ("rtruediv", 2), ("rfloordiv", 2), ("rmod", 2),
    ("rpow", 2), ("rlshift", 2), ("rrshift", 2), ("rand", 2), ("ror", 2), ("rxor", 2),
    ("iadd", 2), ("isub", 2), ("imul", 2), ("itruediv", 2), ("ifloordiv", 2), ("imod", 2),
    ("ipow", 2), ("ilshift", 2), ("irshift", 2), ("iand", 2), ("ior", 2), ("ixor", 2),
];

impl Hook {
    pub(crate) const EQ: Self = Self(0);
    pub(super) const NE: Self = Self(1);
    pub(crate) const HASH: Self = Self(2);
    pub(crate) const BOOL: Self = Self(3);
    pub(super) const LEN: Self = Self(4);
    pub(super) const CONTAINS: Self = Self(5);
    pub(super) const GET_ITEM: Self = Self(6);
    pub(super) const SET_ITEM: Self = Self(7);
    pub(super) const DELETE_ITEM: Self = Self(8);
    pub(super) const MISSING: Self = Self(9);
    pub(super) const STR: Self = Self(10);
    pub(super) const REPR: Self = Self(11);
    pub(super) const FORMAT: Self = Self(12);

    pub(crate) const fn ordering(order: Order) -> Self {
        Self(13 + order as usize)
    }

    pub(crate) const fn plain(operator: Operator) -> Self {
        Self(17 + operator as usize)
    }

    pub(super) const fn reflected(operator: Operator) -> Self {
        Self(Self::plain(operator).0 + Operator::ALL.len())
    }

    pub(super) const fn in_place(operator: Operator) -> Self {
        Self(Self::reflected(operator).0 + Operator::ALL.len())
    }

    /// The one whose method has this name, with its underscores.
    pub(crate) fn named(method: &str) -> Option<Self> {
        HOOKS.iter().position(|(name, _)| *name == method.trim_matches('_')).map(Self)
    }
}
