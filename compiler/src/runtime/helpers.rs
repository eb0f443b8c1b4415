//! The functions of the runtime that compiled code calls, with the kinds that they take and give.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::hook::{Operator, Order};
use super::machine::Machine;
use crate::exit::Exit;
use crate::kind::Kind;
use crate::value::Value;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Helper {
    /// Of an `extern "C"` function that takes the machine and then a word for each parameter.
    pub(crate) address: usize,
    /// The caller must make sure of these.
    pub(crate) parameters: &'static [Kind],
    pub(crate) result: Kind,
}

/// Tight loops call these so seldom that they should not have to save their registers.
pub(crate) const COLD_HELPERS: [&str; 2] = ["refuel", "make_room"];

trait Word: Sized {
    fn from_word(word: Value) -> Self;
}

macro_rules! words {
    ($($type:ty: $word:ident => $read:expr;)*) => {
        $(impl Word for $type {
            #[inline(always)]
            fn from_word($word: Value) -> Self {
                $read
            }
        })*
    };
}

words! {
    Value: word => word;
    i64: word => word.0 as i64 >> 3;
    bool: word => word == Value::TRUE;
    Operator: word => Self::ALL[word.0 as usize / 8];
    Order: word => Self::ALL[word.0 as usize / 8];
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::int(number)
    }
}

impl From<bool> for Value {
    fn from(is_true: bool) -> Self {
        Self::bool(is_true)
    }
}

impl From<()> for Value {
    fn from((): ()) -> Self {
        Self::NONE
    }
}

macro_rules! helpers {
    ($($name:ident($($parameter:ident: $kind:ident),*) -> $result:ident;)*) => {
        /// The helper that the prelude declares under this name.
        pub(crate) fn helper(name: &str) -> Option<Helper> {
            match name {
                $(stringify!($name) => {
                    extern "C" fn $name(machine: &mut Machine $(, $parameter: Value)*) -> Value {
                        // A panic could not unwind through compiled code.
                        let work = || machine.$name($(Word::from_word($parameter)),*);
                        match catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(Exit::Unsupported)) {
                            Ok(result) => result.into(),
                            Err(exit) => machine.interrupt(exit),
                        }
                    }
                    Some(Helper {
                        address: $name as *const () as usize,
                        parameters: &[$(Kind::$kind),*],
                        result: Kind::$result,
                    })
                })*
                _ => None,
            }
        }
    };
}

helpers! {
    binary(operator: Int, a: Any, b: Any) -> Any;
    in_place(operator: Int, a: Any, b: Any) -> Any;
    compare(order: Int, a: Any, b: Any) -> Bool;
    are_equal(a: Any, b: Any) -> Bool;
    are_unequal(a: Any, b: Any) -> Bool;
    is_identical(a: Any, b: Any) -> Bool;
    is_copy(a: Any, b: Any) -> Bool;
    is_true(value: Any) -> Bool;
    hash_of(value: Any) -> Whole;
    length_of(value: Any) -> Int;
    contains(container: Any, item: Any) -> Bool;
    item_of(container: Any, key: Any) -> Any;
    set_item_of(container: Any, key: Any, item: Any) -> Nothing;
    delete_item_of(container: Any, key: Any) -> Nothing;
    slice_of(whole: Any, start: Any, stop: Any, step: Any) -> Any;
    listing(value: Any) -> Any;
    class_object(value: Any) -> Type;
    is_instance(value: Any, class: Type) -> Bool;
    is_subclass(class: Type, parent: Type) -> Bool;
    blank_of(class: Type) -> Any;
    shallow_copy(value: Any) -> Any;
    deep_copy(value: Any) -> Any;

    index(value: Any) -> Int;
    negative(value: Any) -> Number;
    absolute(value: Any) -> Number;
    whole(value: Any, mode: Int) -> Whole;
    round_to(value: Float, digits: Int) -> Float;
    float_from(value: Any) -> Float;
    complex_from(real: Any, imaginary: Any) -> Complex;
    complex_part(complex: Complex, is_imaginary: Bool) -> Float;
    bits(value: Whole, counts_ones: Bool) -> Int;
    math(function: Int, a: Any, b: Any) -> Float;

    make_room(list: List) -> Nothing;
    extend(list: List, more: Sequence) -> Nothing;
    insert(list: List, index: Any, item: Any) -> Nothing;
    pop_at(list: List, index: Int) -> Any;
    clear_list(list: List) -> Nothing;
    reverse(list: List) -> Nothing;
    concatenate(first: Sequence, second: Sequence) -> Any;
    part_of(sequence: Sequence, start: Int, stop: Int) -> Any;
    list_from(sequence: Sequence) -> PlainList;
    plain_tuple_from(sequence: Sequence) -> PlainTuple;
    tuple_from(class: Type, sequence: Sequence) -> Tuple;
    set_slice(list: List, bounds: Sequence, items: Any) -> Nothing;
    find(sequence: Sequence, item: Any, start: Int) -> Int;
    count_of(sequence: Sequence, item: Any) -> Int;
    selections(pool: List, size: Int, gap: Int, number: Int) -> PlainList;
    sort(list: List, keys: List, is_reversed: Bool) -> Nothing;

    dict_has(dict: Dict, key: Any) -> Bool;
    dict_find(dict: Dict, key: Any) -> Int;
    dict_get(dict: Dict, key: Any, default: Any) -> Any;
    dict_set(dict: Dict, key: Any, value: Any) -> Nothing;
    dict_pop(dict: Dict, key: Any, default: Any) -> Any;
    clear_dict(dict: Dict) -> Nothing;
    update_dict(dict: Dict, other: Dict) -> Nothing;
    copy_dict(dict: Dict) -> PlainDict;

    set_has(set: Set, item: Any) -> Bool;
    set_add(set: Set, item: Any) -> Nothing;
    set_discard(set: Set, item: Any) -> Bool;
    set_items(set: Set) -> PlainList;
    set_pop(set: Set) -> Any;
    clear_set(set: Set) -> Nothing;
    update_set(set: Set, other: Table) -> Nothing;
    copy_set(set: Set) -> Set;
    intersection(set: Set, other: Set) -> Set;
    take_table(set: Set, fresh: Set) -> Nothing;
    difference(set: Set, other: Table) -> Set;
    subtract(set: Set, other: Container) -> Nothing;
    toggle(set: Set, other: Set) -> Nothing;

    str_of(value: Any) -> Text;
    repr_of(value: Any) -> Text;
    format_of(value: Any, spec: Text) -> Text;
    ignore_text(value: Any) -> Nothing;
    unwritten() -> Text;
    join_two(first: Text, second: Text) -> Text;
    join_three(first: Text, second: Text, third: Text) -> Text;
    join(separator: Text, parts: Sequence) -> Text;
    character(code: Int) -> Text;
    code_of(text: Text) -> Int;
    split(text: Text, separator: Any, limit: Int) -> PlainList;
    strip(text: Text, characters: Any, start: Bool, end: Bool) -> Text;
    find_text(text: Text, part: Text, is_last: Bool) -> Int;
    count_text(text: Text, part: Text) -> Int;
    has_affix(text: Text, affix: Text, is_suffix: Bool) -> Bool;
    replace(text: Text, old: Text, new: Text, limit: Int) -> Text;
    with_case(text: Text, is_upper: Bool) -> Text;
    is_all(text: Text, kind: Int) -> Bool;
    is_printable(text: Text) -> Bool;
    parse_int(text: Text, base: Int) -> Whole;
    parse_float(text: Text) -> Float;

    draw_face(kind: Int, count: Int) -> Int;
    draw_move(kind: Int, count: Int, actor: Any, moves: Any) -> Int;
    deal(pool: List) -> Bool;
    offer_strategies(strategies: Any) -> Nothing;
    end_game(kind: Int, seats: Int) -> Never;
    note_number(number: Any) -> Nothing;
    label_of(name: Text, place: Any, item: Any) -> Int;
    note_tally(label: Int, amount: Int, seat: Any) -> Nothing;
    state_reason(reason: Text) -> Never;
    throw(exception: Any) -> Never;
    caught() -> Any;
    refuel() -> Nothing;
}
