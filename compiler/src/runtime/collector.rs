//! Copies all that a position can reach. That is the only collection, and it gives equal positions
//! the same words: objects are in the order in which they are met, with no room to spare, and no
//! tuple, text or number is shared.

use super::dict::{Dict, Search, reindex};
use super::heap::{ARENA, CACHES, END, Heap, Span, TOKEN, own_words};
use super::machine::{Machine, ROOTS};
use crate::exit::{Exit, Result, ensure};
use crate::value::{Class, Layout, Value};

/// The caches are emptied once they have this many words.
const CACHE_WORDS: usize = (ARENA - CACHES) / 4 * 3;

struct Copier<'a> {
    heap: &'a mut Heap,
    /// The copies, which are to be placed at `base`.
    words: &'a mut Vec<Value>,
    base: usize,
    limit: usize,
    /// Objects below this stay where they are.
    moves_from: usize,
    /// Objects from here on are replaced by the address of their copy.
    forwards_from: usize,
    /// The runs of `words` that still hold the old values, in the order in which to copy those.
    unscanned: &'a mut Vec<(u32, u32)>,
    /// The tokens of the containers, each with its place in `words`.
    tokens: Vec<(usize, Value)>,
}

impl Copier<'_> {
    fn finish(mut self) -> Result<()> {
        let mut next = 0;
        while let Some(&(start, end)) = self.unscanned.get(next) {
            for at in start as usize..end as usize {
                let value = self.words[at];
                if value.layout().is_in_heap() && value.index() >= self.moves_from {
                    self.words[at] = self.copy(value)?;
                }
            }
            next += 1;
        }
        for (at, token) in self.tokens {
            if let copy = self.heap[token.index()]
                && copy.tag() == Value::MARKER
            {
                self.words[at] = token.tag().at(copy.index());
            }
        }
        Ok(())
    }

    fn top(&self) -> usize {
        self.base + self.words.len()
    }

    #[inline]
    fn push_raw(&mut self, span: Span) {
        self.words.extend_from_slice(&self.heap[span]);
    }

    #[inline]
    fn push_values(&mut self, span: Span) {
        if span.len > 0 {
            let start = self.words.len() as u32;
            self.unscanned.push((start, start + span.len as u32));
            self.push_raw(span);
        }
    }

    #[inline]
    fn copy(&mut self, value: Value) -> Result<Value> {
        let (tag, first) = (value.tag(), self.heap[value.index()]);
        let copy = tag.at(self.top());
        let has_identity = !matches!(tag.layout(), Layout::NUMBER | Layout::TEXT)
            && value.class() != Class::TUPLE
            && value.index() >= self.forwards_from;
        if has_identity && first.tag() == Value::MARKER {
            return Ok(tag.at(first.index()));
        }
        let (own, body) = (own_words(tag), self.top() + tag.words());
        let slots = Span { start: value.index() + own, len: tag.words() - own };
        match tag.layout() {
            Layout::NUMBER => self.push_raw(slots),
            Layout::TEXT => {
                self.words.extend([first, Value(0)]);
                self.push_raw(self.heap.text_words(value));
            }
            Layout::TUPLE | Layout::LIST => {
                let items = self.heap.span(value);
                self.words.push(Span { start: body, ..items }.word());
                self.words.extend(value.is(Layout::LIST).then_some(Value::count(items.len)));
                self.push_values(slots);
                self.push_values(items);
            }
            Layout::DICT => self.copy_dict(self.heap.dict(value), slots, body),
            Layout::SET => {
                let set = self.heap.set(value);
                self.words.extend(set.header(body));
                self.words.extend([self.heap.slot(value, 2), Value(0)]);
                self.push_values(slots);
                let start = self.words.len() as u32;
                let is_moved =
                    |item: Value| item.layout().is_in_heap() && item.index() >= self.moves_from;
                let items = self.heap[set.table()].iter().zip(start..).step_by(2);
                self.unscanned
                    .extend(items.filter(|(it, _)| is_moved(**it)).map(|(_, at)| (at, at + 1)));
                self.push_raw(set.block());
            }
            _ => self.push_values(slots),
        }
        if value.is_watched() && self.heap.slot(value, TOKEN) != Value(0) {
            let at = copy.index() + TOKEN - self.base;
            self.tokens.push((at, self.heap.slot(value, TOKEN)));
            self.words[at] = Value(0);
        }
        if has_identity {
            self.heap[value.index()] = Value::MARKER.at(copy.index());
        }
        ensure(self.top() <= self.limit, Exit::Memory).map(|()| copy)
    }

    fn copy_dict(&mut self, from: Dict, slots: Span, body: usize) {
        let len = from.keys.len;
        let is_indexed =
            from.is_indexed() && Search::for_keys(&self.heap[from.keys]) != Search::Scan;
        let to =
            Dict::laid_out(body, len, len, if is_indexed { from.search } else { Search::Scan });
        self.words.extend(to.header());
        self.words.push(Value(0));
        [slots, from.keys, from.values()].into_iter().for_each(|span| self.push_values(span));
        if is_indexed {
            self.push_raw(from.hashes());
            self.words.resize(to.index().end() - self.base, Value(0));
            reindex(to, &mut self.words[body - self.base..]);
        }
    }
}

impl Machine {
    /// Copies what `roots` reach into `spare_words`, for the address `base`.
    pub(super) fn copy_out(
        &mut self,
        roots: &[Value],
        base: usize,
        is_for_cache: bool,
    ) -> Result<()> {
        self.spare_words.clear();
        self.spare_words.extend(roots);
        self.spare_runs.clear();
        self.spare_runs.push((0, roots.len() as u32));
        let (limit, moves_from, forwards_from) =
            if is_for_cache { (ARENA, ARENA, END) } else { (END, CACHES, ARENA) };
        let (heap, words, unscanned) =
            (&mut self.heap, &mut self.spare_words, &mut self.spare_runs);
        let tokens = Vec::new();
        Copier { heap, words, base, limit, moves_from, forwards_from, unscanned, tokens }.finish()
    }

    /// The words of the position. The machine must then [take on](Self::restore) one anew.
    pub(crate) fn pack(&mut self) -> Result<&[Value]> {
        let roots: [Value; ROOTS.len] = std::array::from_fn(|root| self.heap[ROOTS.start + root]);
        self.copy_out(&roots, ARENA, false)?;
        if self.cache_top > CACHES + CACHE_WORDS {
            self.clear_caches();
        }
        Ok(&self.spare_words)
    }

    /// Call it only when nothing but the roots holds a value.
    pub(crate) fn collect(&mut self) -> Result<()> {
        self.pack()?;
        let words = std::mem::take(&mut self.spare_words);
        self.restore(&words);
        self.spare_words = words;
        Ok(())
    }

    pub(crate) fn needs_collecting(&self) -> bool {
        self.has_garbage_beyond(65_536)
    }

    /// Whether the arena has grown to several times its size, and so many `words` more.
    pub(crate) fn has_garbage_beyond(&self, words: usize) -> bool {
        self.heap.top() > ARENA + 4 * self.restored + words
    }
}
