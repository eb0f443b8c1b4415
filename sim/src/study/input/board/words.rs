//! What people call the parts of a race board, in English, Russian and Bulgarian.

use itertools::Itertools;

/// What a row or a heading says that a jump is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JumpKind {
    Ladder,
    Snake,
}

/// Which end of a jump a heading stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    From,
    To,
    /// Where a ladder starts and a snake ends.
    Low,
    High,
}

impl End {
    pub(super) fn other(self) -> Self {
        match self {
            Self::From => Self::To,
            Self::To => Self::From,
            Self::Low => Self::High,
            Self::High => Self::Low,
        }
    }
}

const LADDER: &str = "ladder ladders лестница лестницы лестниц лесенка лесенки стълба стълби \
                      стълбата стълбите";
const SNAKE: &str = "snake snakes chute chutes slide slides змея змеи змей змия змии змията змиите \
                     змейка змейки горка горки пързалка пързалки";
const FROM: &str = "from start starts begin source src origin от из с со откуда начало начальная старт \
                    откъде начална";
const TO: &str = "to end ends finish destination dest dst target goto до на в к куда конец конечная \
                  финиш край крайна към накъде финал";
const HEAD: &str = "head heads mouth голова глава";
const TAIL: &str = "tail tails хвост опашка";
const LOW: &str = "bottom foot base lower низ основание внизу долу основа";
const HIGH: &str = "top upper верх вершина вверху горе връх";
const SQUARE: &str = "square squares cell cells field fields tile tiles space spaces position pos \
                      клетка клетки клеток клетку поле поля полей полета квадрат квадрати квадратче \
                      квадратчета позиция";
/// Words that add nothing to the name of a column.
const FILLER: &str = "jump jumps go goes lead leads move moves of the s no number point at номер";
const SIZE: &str = "size length размер размера длина дължина";
const LAST: &str = "last final finish goal end последняя последно последна финиш финал";
const COUNT: &str = "board total number num n no count of the доски доска поля игрового всего число \
                     количество кол во брой общо на дъската дъска игралното";
const MISS: &str = "miss misses missed skip skips skipped wait lose lost пропуск пропуски пропустить \
                    пропусти пропусни пропускане пропуснати";
const AGAIN: &str = "again reroll extra ещё еще снова отново пак";
const TURN: &str = "turn turns go goes roll rolls throw a an ход хода ходов ходове раз бросок";
const TOTAL: &str = "total totals subtotal sum average итог итого всего сумма общо сума";
const BOARD: &str = "board grid доска дъска";
const KIND: &str = "kind type direction тип вид направление посока";
/// What only a column of kinds can be trusted to mean by a ladder, and by a snake.
const UP: &str = "l up л с вверх нагоре";
const DOWN: &str = "s down з вниз надолу";
/// Words that are meant as they stand, though each is one letter from an option's name.
const NO_TYPO: &str = "jump start stars gain";
const PLAYERS: &str = "players игроки игроков играчи играчите";
const DICE: &str = "dice кубики кубиков зарове заровете";

/// The words of `text` in lower case. A capital after a small letter starts one, as in `fromSquare`.
fn words(text: &str) -> Vec<String> {
    /// No name is longer, and a note may be.
    const MAX_CHARS: usize = 200;
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(text.chars().take(MAX_CHARS)).tuple_windows() {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).map_into().collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether `text` has a word of the list `wanted`, and besides those only words of the `others`.
fn consists_of(text: &str, wanted: &str, others: &[&str]) -> bool {
    let words = words(text);
    let is_allowed = |word: &String| is_in(wanted, word) || others.iter().any(|it| is_in(it, word));
    words.iter().any(|word| is_in(wanted, word)) && words.iter().all(is_allowed)
}

/// The kind of jump that `text` speaks of, unless it speaks of both.
pub(super) fn kind_in(text: &str) -> Option<JumpKind> {
    let words = words(text);
    match [LADDER, SNAKE].map(|list| words.iter().any(|word| is_in(list, word))) {
        [true, false] => Some(JumpKind::Ladder),
        [false, true] => Some(JumpKind::Snake),
        _ => None,
    }
}

/// The kind of jump that `text` is nothing but the name of.
pub(super) fn kind_named(text: &str) -> Option<JumpKind> {
    kind_in(text).filter(|_| words(text).len() == 1)
}

/// The kind of jump that a `cell` in a column of kinds stands for, perhaps by one letter.
pub(super) fn kind_marked(cell: &str) -> Option<JumpKind> {
    let marks = [(UP, JumpKind::Ladder), (DOWN, JumpKind::Snake)];
    let marked = marks.into_iter().find(|(list, _)| consists_of(cell, list, &[]));
    marked.map(|(_, kind)| kind).or_else(|| kind_in(cell))
}

/// Whether `text` is one typing error from `name`. Too many words are that near a short name.
pub(super) fn is_typo_of(name: &str, text: &str) -> bool {
    const MIN_CHARS: usize = 4;
    if name.chars().count() < MIN_CHARS || text.len() > 2 * name.len() {
        return false;
    }
    let [name, text] = [name, text].map(|it| words(it).concat());
    strsim::damerau_levenshtein(&name, &text) == 1 && !is_in(NO_TYPO, &text)
}

/// The name of a kind that `text` is one typing error from, with that kind.
pub(super) fn kind_mistyped(text: &str) -> Option<(&'static str, JumpKind)> {
    let lists = [(LADDER, JumpKind::Ladder), (SNAKE, JumpKind::Snake)];
    let names =
        lists.into_iter().flat_map(|(list, kind)| list.split(' ').map(move |it| (it, kind)));
    // Related languages spell the shortest names a letter apart.
    names.filter(|(name, _)| name.chars().count() > 4).find(|(name, _)| is_typo_of(name, text))
}

/// The end of a jump that a column's `heading` stands for, and the kind of jump that it implies.
pub(super) fn end_named(heading: &str) -> Option<(End, Option<JumpKind>)> {
    let is = |list| consists_of(heading, list, &[SQUARE, FILLER, LADDER, SNAKE]);
    let kind = kind_in(heading);
    let snake = kind.or(Some(JumpKind::Snake));
    let ends = [
        (FROM, End::From, kind),
        (TO, End::To, kind),
        (HEAD, End::From, snake),
        (TAIL, End::To, snake),
        (LOW, End::Low, kind),
        (HIGH, End::High, kind),
        (SQUARE, End::From, kind),
    ];
    ends.into_iter().find(|&(list, ..)| is(list)).map(|(_, end, kind)| (end, kind))
}

/// Whether `text` names the number of squares.
pub(super) fn names_size(text: &str) -> bool {
    consists_of(text, SIZE, &[COUNT, SQUARE]) || consists_of(text, SQUARE, &[COUNT, LAST])
}

pub(super) fn names_missed_turns(text: &str) -> bool {
    consists_of(text, MISS, &[TURN, "to"])
}

pub(super) fn names_extra_roll(text: &str) -> bool {
    consists_of(text, AGAIN, &[TURN])
}

/// The option that `text` names as a number of players or of dice.
pub(super) fn count_named(text: &str) -> Option<&'static str> {
    let lists = [("players", PLAYERS), ("dice", DICE)].into_iter();
    lists.filter(|(_, list)| consists_of(text, list, &[COUNT])).map(|(key, _)| key).next()
}

pub(super) fn names_kind(heading: &str) -> bool {
    consists_of(heading, KIND, &[FILLER])
}

/// Whether a row with this `label` is about the whole board, and so is no jump.
pub(super) fn names_whole(label: &str) -> bool {
    consists_of(label, TOTAL, &["grand sub общий общ обща", COUNT, FILLER, LADDER, SNAKE])
        || consists_of(label, BOARD, &[])
}

/// Whether a cell says yes or no, as by a tick.
pub(super) fn tick(cell: &str) -> Option<bool> {
    let cell = cell.to_lowercase();
    [(true, "1 yes y true x ✓ ✔ + да"), (false, "0 no n false - нет не")]
        .into_iter()
        .find_map(|(answer, list)| is_in(list, &cell).then_some(answer))
}
