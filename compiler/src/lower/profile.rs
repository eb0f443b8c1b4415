//! Watches which cases occur, and leaves out those that did not.

use super::condition::Condition;
use super::state::{At, Lowering, Operand, Site, site_within};
use super::unit::{Profile, Trust};
use crate::exit::Exit;
use crate::ir::{Address, Arg, Arithmetic, Op};
use crate::kind::Classes;
use crate::value::{Class, Value};

impl Profile {
    /// Whether `site` was reached, and its opposite, `!site`, never was.
    pub(super) fn has_only(&self, site: Site) -> bool {
        [site, !site].map(|site| self.0.get(&site)) == [Some(&1), Some(&0)]
    }
}

impl Lowering<'_, '_> {
    /// Whether this build plays games straight through.
    pub(super) fn is_straight(&self) -> bool {
        !matches!(self.unit.target.trust, Trust::Nothing)
    }

    pub(super) fn watched_site(&self, at: At) -> Site {
        site_within(self.frames[at.frame].watched_site, at.node)
    }

    /// Whether this build only learns for the next, so that it should be quick to make.
    pub(super) fn is_watching(&self) -> bool {
        matches!(self.unit.target.trust, Trust::Watch)
    }

    pub(super) fn is_trusting(&self) -> bool {
        matches!(self.unit.target.trust, Trust::Only(_))
    }

    /// Adds `bits` to the mark of one of two sites: the second if `offset` is 8, and the first if it is 0.
    pub(super) fn mark(&mut self, sites: [Site; 2], offset: Arg, bits: Arg) -> Option<()> {
        let first = match self.unit.marks.get(&sites[0]) {
            Some(&word) => word,
            None => {
                self.unit.constants.heap.new_object(Value::MARKER, &[Value(0); 2]).ok()?.index()
            }
        };
        self.unit.marks.extend(sites.into_iter().zip(first..));
        let (in_bounds, address) = (self.path.in_bounds, Address(offset, 8 * first as i32));
        let before = self.load_word(address);
        let after = self.arithmetic(Arithmetic::Or, before, bits);
        self.emit(Op::Store(address, after));
        self.path.in_bounds = in_bounds;
        Some(())
    }

    /// Goes on unless this place is trusted not to be reached.
    pub(super) fn pass(&mut self, at: At) -> Option<()> {
        let site = self.watched_site(at);
        match &self.unit.target.trust {
            Trust::Watch => self.mark([site, !site], 0.into(), 1.into()),
            Trust::Only(profile) if profile.0.get(&site) == Some(&0) => self.give_up(),
            _ => Some(()),
        }
    }

    /// Like [`when`](Self::when), for a case that may never occur.
    pub(super) fn in_case(
        &mut self,
        at: At,
        condition: Condition,
        work: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let condition = self.watch(at, condition)?;
        self.when(condition, work)
    }

    /// The same condition, on a path that knows its outcome where that is trusted.
    pub(super) fn watch(&mut self, at: At, condition: Condition) -> Option<Condition> {
        let Condition::Is(operand @ Operand::Temp(temp), wanted) = condition else {
            return Some(condition);
        };
        let possible = self.classes_of(operand);
        if (possible & wanted).is_empty() || possible.is_within(wanted) {
            return Some(condition);
        }
        // The two marks are the halves of a set of classes.
        let site = site_within(self.watched_site(at), wanted.0.trailing_zeros());
        let sites = [site, !site];
        let seen = match &self.unit.target.trust {
            Trust::Nothing => possible,
            Trust::Watch => {
                let class = self.class_number(temp.into(), possible.has(Class::INT));
                let half = self.arithmetic(Arithmetic::ShiftRight, class, 3);
                let offset = self.arithmetic(Arithmetic::And, half, 8);
                let bit = self.arithmetic(Arithmetic::ShiftLeft, 1, class);
                self.mark(sites, offset, bit).map(|()| possible)?
            }
            Trust::Only(profile) => {
                let [low, high] = sites.map(|site| profile.0.get(&site).copied().unwrap_or(!0));
                possible & Classes(u128::from(high) << 64 | u128::from(low))
            }
        };
        let trusted = match (seen & wanted, seen - wanted) {
            // To make sure of the only class costs no more, and settles all later tests.
            _ if seen.iter().count() <= 1 => seen,
            (_, Classes(0)) => wanted,
            (Classes(0), _) => possible - wanted,
            _ => possible,
        };
        self.guard(Condition::Is(operand, trusted), true, Exit::Unsupported).map(|()| condition)
    }
}
