//! Looks up the results of calls that were made before.
//!
//! A value is fixed if it is all in its word, or is a constant. A call whose arguments are all fixed
//! can reach nothing that changes but a cache. So until one of those grows, it gives the same each
//! time, unless it rolls, chooses or tallies.

use super::state::{At, Lowering, Operand, Site, site_within};
use super::unit::{Called, Trust};
use crate::ir::{Address, Arg, Arithmetic, Op, Test};
use crate::kind::{Classes, Kind};
use crate::runtime::heap::{ARENA, Register};
use crate::value::{GOLDEN, HEAP_BITS, Value};

/// A table has two to the power of this entries, each a result and then its keys.
const SLOT_BITS: u32 = 10;

impl Lowering<'_, '_> {
    fn site_of_call(&self, at: At, called: Called) -> Site {
        site_within(
            !self.watched_site(at),
            if let Called::Def(def) = called { def } else { u32::MAX },
        )
    }

    pub(super) fn is_worth_memoizing(&self, at: At, called: Called) -> bool {
        match &self.unit.target.trust {
            Trust::Nothing => false,
            Trust::Watch => true,
            Trust::Only(profile) => profile.has_only(!self.site_of_call(at, called)),
        }
    }

    /// Makes the `call`, unless its `arguments` were always fixed and its result is in a table.
    pub(super) fn memoize(
        &mut self,
        at: At,
        (called, arguments, gives): (Called, &[Operand], Classes),
        call: impl FnOnce(&mut Self) -> Option<Operand>,
    ) -> Option<Operand> {
        let is_fresh = |it: &Operand| matches!(it, Operand::Temp(it) if self.fresh.contains(it));
        if !self.is_worth_memoizing(at, called)
            || arguments.is_empty()
            || arguments.iter().any(is_fresh)
        {
            return call(self);
        }
        let words = self.reals(arguments);
        let call_and_judge = |it: &mut Self, yes, no| {
            let effects = it.load_register(Register::Effects);
            let result = call(it)?;
            let result = it.real(result);
            let is_pure = Test::Equal(effects, it.load_register(Register::Effects));
            let mut verdict = it.select(is_pure, yes, no);
            for &word in words.iter().chain([&result]) {
                let is_in_heap = Test::Bits { word, mask: HEAP_BITS, are: HEAP_BITS };
                let address = it.select(is_in_heap, word, 0.into());
                let is_fixed = Test::LessUnsigned(address, ((ARENA as u64) << 35).into());
                verdict = it.select(is_fixed, verdict, no);
            }
            Some((result, verdict))
        };
        if self.is_watching() {
            let (result, offset) = call_and_judge(self, 8.into(), 0.into())?;
            let site = self.site_of_call(at, called);
            return self.mark([site, !site], offset, 1.into()).map(|()| result.into());
        }
        let [hashed, unhashed] = self.keys(called, &words);
        let keys = [&*hashed, &unhashed].concat();
        let (entry, spare) = self.entry(called, arguments, &hashed, keys.len())?;
        let (done, missing) = (self.new_label(), self.new_label());
        for (&key, offset) in keys.iter().zip((8..).step_by(8)) {
            let known = self.load_word(Address(entry, offset));
            let [same, other] = self.branch(Test::Equal(known, key));
            self.path = other;
            self.jump::<()>(missing, Operand::NONE);
            self.path = same;
        }
        let known = self.load_word(Address(entry, 0));
        let known = self.typed(known, gives);
        self.jump::<()>(done, known);
        self.bind(missing)?;
        self.function.blocks[self.path.block].is_cold = true;
        if let Some((result, entry)) = call_and_judge(self, entry, spare) {
            for (&word, offset) in [result].iter().chain(&keys).zip((0..).step_by(8)) {
                self.emit(Op::Store(Address(entry, offset), word));
            }
            self.jump::<()>(done, result.into());
        }
        self.bind(done)
    }

    /// The words that vary, and then the size of the caches if the call may read one.
    fn keys(&mut self, called: Called, words: &[Arg]) -> [Vec<Arg>; 2] {
        let varying = words.iter().copied().filter(|it| matches!(it, Arg::Temp(_))).collect();
        let is_flat = |word: &Arg| self.is_surely((*word).into(), Kind::Flat);
        let reads_none = matches!(called, Called::Helper(_)) && words.iter().all(is_flat);
        let is_keyed = words.iter().any(|it| matches!(it, Arg::Temp(_)));
        let size = (!(reads_none && is_keyed)).then(|| self.load_register(Register::CacheEntries));
        [varying, Vec::from_iter(size)]
    }

    /// The addresses of an entry of so many `keys`, and of one that nothing reads.
    fn entry(
        &mut self,
        called: Called,
        arguments: &[Operand],
        hashed: &[Arg],
        keys: usize,
    ) -> Option<(Arg, Arg)> {
        let words = (keys + 1).next_power_of_two();
        let purpose = (called, arguments.iter().map(|it| it.constant()).collect(), keys);
        let start = match self.unit.memo_tables.get(&purpose) {
            Some(&start) => start,
            None => {
                let heap = &mut self.unit.constants.heap;
                let table = heap.allocate((words << SLOT_BITS) + words).ok()?;
                heap[table].fill(Value::INTERRUPTED);
                *self.unit.memo_tables.entry(purpose).or_insert(8 * table.start as u64)
            }
        };
        let mut hash = Arg::Word(0);
        for &key in hashed {
            let sum = self.arithmetic(Arithmetic::Add, hash, key);
            hash = self.arithmetic(Arithmetic::Mul, sum, GOLDEN);
        }
        let slot = self.arithmetic(Arithmetic::ShiftRight, hash, u64::from(64 - SLOT_BITS));
        let offset = self.arithmetic(Arithmetic::Mul, slot, 8 * words as u64);
        let entry = self.arithmetic(Arithmetic::Add, offset, start);
        Some((entry, Arg::Word(start + 8 * (words << SLOT_BITS) as u64)))
    }
}
