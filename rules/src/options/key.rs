//! Typed declarations of options.

use std::ops::RangeInclusive;

use super::{Declaration, Kind, Scope, Value};
use crate::Error;

/// The declaration of one option, whose value a title reads back with its proper type.
#[derive(Clone, Debug)]
pub struct Key<D> {
    name: &'static str,
    help: &'static str,
    assumed: bool,
    draw_limit: bool,
    scope: Scope,
    pub(super) domain: D,
}

impl<D> Key<D> {
    const fn new(name: &'static str, domain: D, help: &'static str) -> Self {
        Self { name, help, assumed: false, draw_limit: false, scope: Scope::Title, domain }
    }

    /// The key that users write.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Marks the default as this project's choice, where the printed rules are silent.
    #[must_use]
    pub const fn assumed(mut self) -> Self {
        self.assumed = true;
        self
    }
}

impl Error {
    /// Blames an option. If a board file set it, the message names the file and the line.
    #[must_use]
    pub fn at<D>(mut self, key: &Key<D>) -> Self {
        self.option = Some(key.name());
        self
    }

    /// Blames one item, counted from 0, of an option that is a list.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::Error;
    /// use ludometer::options::{Key, Pairs};
    ///
    /// const JUMPS: Key<Pairs> = Key::pairs("jumps", &[], ["from", "to"], "Snakes and ladders");
    ///
    /// fn check(jumps: &[[u32; 2]]) -> Result<(), Error> {
    ///     match jumps.iter().position(|[from, to]| from == to) {
    ///         Some(item) => Err(Error::new("a jump leads nowhere; remove it").at_item(&JUMPS, item)),
    ///         None => Ok(()),
    ///     }
    /// }
    ///
    /// assert!(check(&[[3, 22], [5, 5]]).is_err());
    /// ```
    #[must_use]
    pub fn at_item<D>(self, key: &Key<D>, item: usize) -> Self {
        self.at(key).in_item(item)
    }
}

impl<D: Domain> Key<D> {
    pub(crate) fn declaration(&self) -> Declaration {
        let (kind, mut default) = self.domain.erased();
        kind.make_canonical(&mut default);
        let Self { name, help, assumed, draw_limit, scope, .. } = *self;
        Declaration { assumed, draw_limit, scope, ..Declaration::new(name, help, kind, default) }
    }
}

/// A type of option, with its default and its limits.
pub trait Domain {
    /// The type in which a title reads the value.
    type Value;

    /// The values allowed, and the default.
    fn erased(&self) -> (Kind, Value);

    /// The typed form of a value of this kind.
    fn read(&self, value: &Value) -> Option<Self::Value>;
}

/// Implements [`Domain`] for a type that is read as one variant of [`Value`] holds it.
macro_rules! plain_domain {
    ($domain:ty, $variant:ident($value:ty), |$this:ident| ($kind:expr, $default:expr)) => {
        impl Domain for $domain {
            type Value = $value;

            fn erased(&self) -> (Kind, Value) {
                let $this = self;
                ($kind, Value::$variant($default))
            }

            fn read(&self, value: &Value) -> Option<$value> {
                match value {
                    Value::$variant(inner) => Some(inner.to_owned()),
                    _ => None,
                }
            }
        }
    };
}

/// An option that is on or off.
#[derive(Clone, Debug)]
pub struct Flag(bool);

plain_domain!(Flag, Flag(bool), |flag| (Kind::Flag, flag.0));

impl Key<Flag> {
    /// Declares an option that is on or off.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::options::{Flag, Key};
    ///
    /// // Users write `flying=false`, and `Options::get` gives a `bool`.
    /// const FLYING: Key<Flag> = Key::flag("flying", true, "Three men may move anywhere");
    /// ```
    pub const fn flag(name: &'static str, default: bool, help: &'static str) -> Self {
        Self::new(name, Flag(default), help)
    }
}

/// An option that is a whole number.
#[derive(Clone, Debug)]
pub struct Count {
    default: u32,
    range: RangeInclusive<u32>,
}

impl Domain for Count {
    type Value = u32;

    fn erased(&self) -> (Kind, Value) {
        let [first, last] = [*self.range.start(), *self.range.end()].map(i64::from);
        (Kind::Integers { first, last, step: 1 }, Value::Integer(self.default.into()))
    }

    fn read(&self, value: &Value) -> Option<u32> {
        value.number()?.try_into().ok()
    }
}

impl Key<Count> {
    /// Declares a whole number within `range`.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::options::{Count, Key};
    ///
    /// // Users write `limit=40`, and `Options::get` gives a `u32`.
    /// const LIMIT: Key<Count> =
    ///     Key::count("limit", 80, 0..=500, "Quiet turns before a draw").draw_limit().assumed();
    /// ```
    pub const fn count(
        name: &'static str,
        default: u32,
        range: RangeInclusive<u32>,
        help: &'static str,
    ) -> Self {
        Self::new(name, Count { default, range }, help)
    }

    /// Marks a number of turns after which the game is drawn, with 0 for never. `perft` lifts it.
    #[must_use]
    pub const fn draw_limit(mut self) -> Self {
        self.draw_limit = true;
        self
    }

    /// Marks a title's own `draw_after` as one that counts a swap among the turns.
    pub(crate) const fn counting_a_swap(mut self) -> Self {
        self.scope = Scope::TitleAndSwap;
        self
    }
}

/// An option that is one of a few words, each standing for a `T`.
#[derive(Clone, Debug)]
pub struct Keyword<T: 'static> {
    default: T,
    words: &'static [(&'static str, T)],
}

impl<T: Copy + PartialEq> Domain for Keyword<T> {
    type Value = T;

    fn erased(&self) -> (Kind, Value) {
        let default = self.words.iter().find(|(_, value)| *value == self.default);
        let (default, _) = default.expect("a keyword's default is among its words");
        let words = self.words.iter().map(|&(word, _)| word.to_owned()).collect();
        (Kind::Keyword(words), Value::Word((*default).to_owned()))
    }

    fn read(&self, value: &Value) -> Option<T> {
        let Value::Word(given) = value else {
            return None;
        };
        let found = self.words.iter().find(|(word, _)| word == given);
        found.map(|&(_, value)| value)
    }
}

impl<T> Key<Keyword<T>> {
    /// Declares a choice among `words`, one of which stands for `default`.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::options::{Key, Keyword};
    ///
    /// #[derive(Clone, Copy, PartialEq)]
    /// enum Last { Wins, Loses }
    ///
    /// // Users write `last=loses`, and `Options::get` gives a `Last`.
    /// const WORDS: &[(&str, Last)] = &[("wins", Last::Wins), ("loses", Last::Loses)];
    /// const LAST: Key<Keyword<Last>> = Key::keyword("last", Last::Wins, WORDS, "Taking the last match");
    /// ```
    pub const fn keyword(
        name: &'static str,
        default: T,
        words: &'static [(&'static str, T)],
        help: &'static str,
    ) -> Self {
        Self::new(name, Keyword { default, words }, help)
    }
}

/// An option that is a list of whole numbers.
#[derive(Clone, Debug)]
pub struct Counts {
    default: &'static [u32],
    each: RangeInclusive<u32>,
    most: usize,
    is_ordered: bool,
}

impl Domain for Counts {
    type Value = Vec<u32>;

    fn erased(&self) -> (Kind, Value) {
        let Self { default, each, most, is_ordered } = self.clone();
        let lengths = default.len().min(1)..=most;
        (Kind::Counts { each, lengths, is_ordered }, Value::of_numbers(default.to_vec()))
    }

    fn read(&self, value: &Value) -> Option<Vec<u32>> {
        match value {
            Value::Counts(numbers) => Some(numbers.clone()),
            _ => (*value == Value::of_numbers(Vec::new())).then(Vec::new),
        }
    }
}

impl Key<Counts> {
    /// Declares a list of up to `most` numbers, each within `each`. It may be `none` only if the
    /// `default` is empty.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::options::{Counts, Key};
    ///
    /// // Users write `piles=1+3+5+7`, and `Options::get` gives a `Vec<u32>`.
    /// const PILES: Key<Counts> = Key::counts("piles", &[3, 4, 5], 1..=100, 8, "Matches in each pile");
    /// ```
    pub const fn counts(
        name: &'static str,
        default: &'static [u32],
        each: RangeInclusive<u32>,
        most: usize,
        help: &'static str,
    ) -> Self {
        Self::new(name, Counts { default, each, most, is_ordered: true }, help)
    }

    /// Marks a list whose order must not matter, so that it is spelled in rising order.
    #[must_use]
    pub const fn unordered(mut self) -> Self {
        self.domain.is_ordered = false;
        self
    }
}

/// An option that is a set of pairs of whole numbers.
#[derive(Clone, Debug)]
pub struct Pairs {
    default: &'static [[u32; 2]],
    columns: [&'static str; 2],
}

plain_domain!(Pairs, Pairs(Vec<[u32; 2]>), |pairs| (
    Kind::Pairs { columns: pairs.columns },
    pairs.default.to_vec()
));

impl Key<Pairs> {
    /// Declares pairs of numbers, whose order must not matter, and their columns in a spreadsheet.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::options::{Key, Pairs};
    ///
    /// // Users write `jumps=3-22+27-1`, and `Options::get` gives a `Vec<[u32; 2]>`.
    /// const JUMPS: Key<Pairs> = Key::pairs("jumps", &[[3, 22]], ["from", "to"], "Snakes and ladders");
    /// ```
    pub const fn pairs(
        name: &'static str,
        default: &'static [[u32; 2]],
        columns: [&'static str; 2],
        help: &'static str,
    ) -> Self {
        Self::new(name, Pairs { default, columns }, help)
    }
}

/// An option that is some lists of points' names.
#[derive(Clone, Debug)]
pub struct Paths(&'static [&'static [&'static str]]);

plain_domain!(Paths, Paths(Vec<Vec<String>>), |paths| (
    Kind::Paths,
    paths.0.iter().map(|path| owned(path)).collect()
));

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

impl Key<Paths> {
    /// Declares some lists of points' names. Names keep the letter case in which they were written.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::options::{Key, Paths};
    ///
    /// // Users write `lines=a-b-c+b-d`, and `Options::get` gives a `Vec<Vec<String>>`.
    /// const LINES: Key<Paths> = Key::paths("lines", &[&["a", "b", "c"]], "The board's lines");
    /// ```
    pub const fn paths(
        name: &'static str,
        default: &'static [&'static [&'static str]],
        help: &'static str,
    ) -> Self {
        Self::new(name, Paths(default), help)
    }
}

/// An option that is one point's name.
#[derive(Clone, Debug)]
pub struct Point(&'static str);

plain_domain!(Point, Word(String), |point| (Kind::Point, point.0.to_owned()));

impl Key<Point> {
    /// Declares one point's name.
    ///
    /// ```
    /// # use ludometer_rules as ludometer;
    /// use ludometer::options::{Key, Point};
    ///
    /// // Users write `centre=d`, and `Options::get` gives a `String`.
    /// const CENTRE: Key<Point> = Key::point("centre", "b", "The point in the middle");
    /// ```
    pub const fn point(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self::new(name, Point(default), help)
    }
}
