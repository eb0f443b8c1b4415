//! Functions of plain words, in static single assignment form.

use crate::exit::Exit;
use crate::runtime::helpers::Helper;
use crate::runtime::image::FunctionId;
use crate::value::{Tag, Value};

pub(crate) type BlockId = usize;

/// One that is alive across a call must hold a whole value, since a frame may have to keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Temp(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arg {
    Word(u64),
    Temp(Temp),
}

impl From<Value> for Arg {
    fn from(value: Value) -> Self {
        Self::Word(value.0)
    }
}

impl From<Temp> for Arg {
    fn from(temp: Temp) -> Self {
        Self::Temp(temp)
    }
}

impl From<u64> for Arg {
    fn from(word: u64) -> Self {
        Self::Word(word)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Sub,
    Mul,
    /// Signed, by a positive divisor.
    Div,
    Rem,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightSigned,
    /// These take and give the bits of floats.
    FloatAdd,
    FloatSub,
    FloatMul,
    /// Of the first operand, which is signed.
    ToFloat,
}

impl Arithmetic {
    /// `None` if it overflows, or is left to the code generator.
    pub(crate) fn apply(self, a: u64, b: u64) -> Option<u64> {
        let (x, y, shift) = (a as i64, b as i64, b as u32);
        let result = match self {
            Self::Add => x.checked_add(y)?,
            Self::Sub => x.checked_sub(y)?,
            Self::Mul => x.checked_mul(y)?,
            Self::Div => x.checked_div(y)?,
            Self::Rem => x.checked_rem(y)?,
            Self::And => x & y,
            Self::Or => x | y,
            Self::Xor => x ^ y,
            Self::ShiftLeft => x.wrapping_shl(shift),
            Self::ShiftRight => a.wrapping_shr(shift) as i64,
            Self::ShiftRightSigned => x.wrapping_shr(shift),
            Self::FloatAdd | Self::FloatSub | Self::FloatMul | Self::ToFloat => return None,
        };
        Some(result as u64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Equal(Arg, Arg),
    Less(Arg, Arg),
    LessUnsigned(Arg, Arg),
    /// Whether these bits of a word's lower half are as given.
    Bits {
        word: Arg,
        mask: u32,
        are: u32,
    },
    /// Whether the sum, difference or product that made it was too large.
    Overflowed(Temp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    Half,
    Word,
}

/// So many bytes after an address in the machine's memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address(pub(crate) Arg, pub(crate) i32);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Callee {
    Helper(Helper),
    Function(FunctionId),
    /// A generator's function, given a frame of it.
    Resume(FunctionId),
    /// Waits for the referee's answer to the request in the registers.
    Pause,
}

#[derive(Debug)]
pub(crate) enum Op {
    Arithmetic(Temp, Arithmetic, Arg, Arg),
    Select(Temp, Test, Arg, Arg),
    Load(Temp, Width, Address),
    Store(Address, Arg),
    /// Gives a value of this tag with so many words, all of which must then be stored.
    Allocate(Temp, Tag, usize),
    /// Gives [`Value::INTERRUPTED`] if it does not return.
    Call(Temp, Callee, Vec<Arg>),
    /// Leaves the function unless the test comes out so.
    Guard(Test, bool, Option<Exit>),
    /// Stores a frame in a generator, and returns an item of it.
    Yield {
        generator: Arg,
        item: Arg,
    },
    /// Burns fuel for so many turns of a loop, as an int, so that none goes on for ever.
    Tick(Arg),
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) block: BlockId,
    pub(crate) arguments: Vec<Arg>,
}

#[derive(Clone, Debug)]
pub(crate) enum End {
    Jump(Edge),
    Branch(Test, Edge, Edge),
    Return(Arg),
    /// Interrupts the caller: with this status, or with the one that a call has left.
    Leave(Option<Exit>),
}

#[derive(Debug)]
pub(crate) struct Block {
    pub(crate) parameters: Vec<Temp>,
    pub(crate) ops: Vec<Op>,
    pub(crate) end: End,
    pub(crate) is_cold: bool,
}

/// Each block comes after those that dominate it. The first has the function's parameters.
#[derive(Debug, Default)]
pub(crate) struct Function {
    pub(crate) blocks: Vec<Block>,
    pub(crate) temps: usize,
    /// The most frames that CPython would have for it, where it calls another.
    pub(crate) frames: u32,
    pub(crate) is_generator: bool,
}

fn temps(arguments: impl IntoIterator<Item = Arg>) -> impl Iterator<Item = Temp> {
    arguments.into_iter().filter_map(|it| if let Arg::Temp(temp) = it { Some(temp) } else { None })
}

impl Test {
    fn visit(self, visit: &mut impl FnMut(Temp)) {
        match self {
            Self::Equal(a, b) | Self::Less(a, b) | Self::LessUnsigned(a, b) => {
                temps([a, b]).for_each(visit)
            }
            Self::Bits { word, .. } => temps([word]).for_each(visit),
            Self::Overflowed(temp) => visit(temp),
        }
    }
}

impl Op {
    pub(crate) fn result(&self) -> Option<Temp> {
        match *self {
            Self::Arithmetic(temp, ..)
            | Self::Select(temp, ..)
            | Self::Load(temp, ..)
            | Self::Allocate(temp, ..)
            | Self::Call(temp, ..) => Some(temp),
            Self::Store(..) | Self::Guard(..) | Self::Yield { .. } | Self::Tick(_) => None,
        }
    }

    pub(crate) fn is_pure(&self) -> bool {
        matches!(self, Self::Arithmetic(..) | Self::Select(..) | Self::Load(..))
    }

    /// Shows each temporary that it reads.
    pub(crate) fn visit(&self, mut visit: impl FnMut(Temp)) {
        match *self {
            Self::Arithmetic(_, _, a, b)
            | Self::Store(Address(a, _), b)
            | Self::Yield { generator: a, item: b } => temps([a, b]).for_each(visit),
            Self::Select(_, test, a, b) => {
                test.visit(&mut visit);
                temps([a, b]).for_each(visit);
            }
            Self::Load(_, _, Address(base, _)) | Self::Tick(base) => temps([base]).for_each(visit),
            Self::Call(_, _, ref arguments) => temps(arguments.iter().copied()).for_each(visit),
            Self::Guard(test, ..) => test.visit(&mut visit),
            Self::Allocate(..) => {}
        }
    }
}

impl Edge {
    pub(crate) fn to(block: BlockId) -> Self {
        Self { block, arguments: Vec::new() }
    }

    pub(crate) fn temps(&self) -> impl Iterator<Item = Temp> {
        temps(self.arguments.iter().copied())
    }
}

impl End {
    pub(crate) fn edges(&self) -> impl Iterator<Item = &Edge> {
        match self {
            Self::Jump(edge) => [Some(edge), None],
            Self::Branch(_, yes, no) => [Some(yes), Some(no)],
            Self::Return(_) | Self::Leave(_) => [None, None],
        }
        .into_iter()
        .flatten()
    }

    pub(crate) fn edges_mut(&mut self) -> impl Iterator<Item = &mut Edge> {
        match self {
            Self::Jump(edge) => [Some(edge), None],
            Self::Branch(_, yes, no) => [Some(yes), Some(no)],
            Self::Return(_) | Self::Leave(_) => [None, None],
        }
        .into_iter()
        .flatten()
    }

    /// Shows each temporary that it reads, but for the arguments of its edges.
    pub(crate) fn visit(&self, mut visit: impl FnMut(Temp)) {
        match *self {
            Self::Branch(test, ..) => test.visit(&mut visit),
            Self::Return(result) => temps([result]).for_each(visit),
            Self::Jump(_) | Self::Leave(_) => {}
        }
    }
}

impl Function {
    pub(crate) fn callees(&self) -> impl Iterator<Item = Callee> {
        let ops = self.blocks.iter().flat_map(|block| &block.ops);
        ops.filter_map(|op| if let Op::Call(_, callee, _) = op { Some(*callee) } else { None })
    }
}

impl Callee {
    pub(crate) fn function(self) -> Option<FunctionId> {
        match self {
            Self::Helper(_) | Self::Pause => None,
            Self::Function(function) | Self::Resume(function) => Some(function),
        }
    }
}
