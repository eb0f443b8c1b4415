//! Watches which cases occur, and leaves out those that did not.

use super::condition::Condition;
use super::state::{At, Lowering, Operand, Site, site_within};
use super::unit::{Profile, Trust};
use crate::exit::Exit;
use crate::ir::{Address, Arg, Arithmetic, Op};
use crate::kind::Classes;
use crate::value::Value;

impl Profile {
    /// Whether this place was reached, and not the other of its two.
    pub(super) fn has_only(&self, site: Site) -> bool {
        [site, !site].map(|site| self.0.get(&site)) == [Some(&true), Some(&false)]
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

    /// Sets the mark of one of two sites: the second if `offset` is 8, and the first if it is 0.
    pub(super) fn mark(&mut self, sites: [Site; 2], offset: Arg) -> Option<()> {
        let first = match self.unit.marks.get(&sites[0]) {
            Some(&word) => word,
            None => {
                self.unit.constants.heap.new_object(Value::MARKER, &[Value(0); 2]).ok()?.index()
            }
        };
        self.unit.marks.extend(sites.into_iter().zip(first..));
        let in_bounds = self.path.in_bounds;
        self.emit(Op::Store(Address(offset, 8 * first as i32), 1.into()));
        self.path.in_bounds = in_bounds;
        Some(())
    }

    /// Goes on unless this place is trusted not to be reached.
    pub(super) fn pass(&mut self, at: At) -> Option<()> {
        let site = self.watched_site(at);
        match &self.unit.target.trust {
            Trust::Watch => self.mark([site, !site], 0.into()),
            Trust::Only(profile) if profile.0.get(&site) == Some(&false) => self.give_up(),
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

    /// The same condition, or its outcome where that is trusted.
    pub(super) fn watch(&mut self, at: At, condition: Condition) -> Option<Condition> {
        let Condition::Is(operand @ Operand::Temp(_), Classes(wanted)) = condition else {
            return Some(condition);
        };
        let possible = self.classes_of(operand).0;
        if possible & wanted == 0 || possible & !wanted == 0 {
            return Some(condition);
        }
        let site = site_within(self.watched_site(at), wanted.trailing_zeros());
        let sites = [site, !site];
        match &self.unit.target.trust {
            Trust::Nothing => {}
            Trust::Watch => {
                let holds = self.as_bool(condition);
                let holds = self.real(holds);
                let offset = self.arithmetic(Arithmetic::ShiftRight, holds, 32);
                self.mark(sites, offset)?;
            }
            Trust::Only(profile) => {
                match sites.map(|site| profile.0.get(&site).copied().unwrap_or(true)) {
                    [true, true] => {}
                    [false, false] => return self.give_up(),
                    [_, holds] => {
                        return self
                            .guard(condition, holds, Exit::Unsupported)
                            .map(|()| Condition::Known(holds));
                    }
                }
            }
        }
        Some(condition)
    }
}
