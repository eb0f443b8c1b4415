//! The variables of inlined calls.

use super::state::{At, Frame, FrameId, Lowering, Operand, Place, Slot, Storage, site_within};
use crate::export::{DefId, Local, Origin};
use crate::ir::Arg;
use crate::value::Class;

impl Lowering<'_, '_> {
    /// Begins a call of `def`, whose `captures` and `parameters` are these.
    pub(super) fn new_frame(
        &mut self,
        at: At,
        def: DefId,
        captures: Vec<Place>,
        parameters: &[Operand],
    ) -> FrameId {
        let (site, own) = (site_within(self.site(at), def), self.def(def));
        let (mut places, mut parameters) = (captures, parameters.iter().copied());
        for local in places.len() as Local..own.variables {
            let site = site_within(!site, local);
            let storage = self.lessons.storage.get(&site).copied().unwrap_or_default();
            let (slot, value) = (self.slots.len(), parameters.next());
            self.slots.push((site, storage));
            places.push(Place::Slot(slot));
            match (storage, value) {
                (Storage::Plain, None) => {}
                (Storage::Plain, Some(value)) => self.path.set(slot, value),
                (Storage::Word, _) => self.write_slot(slot, value.unwrap_or(Operand::ABSENT)),
                (Storage::Boxed, _) => {
                    let word = self.real(value.unwrap_or(Operand::ABSENT));
                    places[local as usize] =
                        Place::Cell(self.new_object(Class::FRAME.tag(), &[word]).into());
                }
            }
        }
        let is_users = matches!(own.origin, Origin::User | Origin::Comprehension);
        self.frames.push(Frame {
            def: Some(def),
            caller: Some(at.frame),
            site,
            watched_site: site_within(
                if own.origin == Origin::User || at.frame == 0 { 0 } else { self.watched_site(at) },
                def,
            ),
            places,
            labels: Vec::new(),
            consumer: None,
            first_block: self.function.blocks.len(),
            depth: self.frames[at.frame].depth + u32::from(is_users),
        });
        self.frames.len() - 1
    }

    fn is_in_prelude(&self, frame: FrameId) -> bool {
        let origin = self.frames[frame].def.map(|def| self.def(def).origin);
        matches!(origin, Some(Origin::Prelude | Origin::Outlined))
    }

    pub(super) fn read(&mut self, frame: FrameId, local: Local) -> Option<Operand> {
        let value = match self.frames[frame].places[local as usize] {
            Place::Fixed(value) => return Some(value),
            Place::Cell(cell) => {
                let cell = self.real(cell);
                self.load_slot(cell, 0)
            }
            Place::Slot(slot) => match (self.path.get(slot), self.slots[slot].1) {
                (Some(value), Storage::Plain) => return Some(value),
                (Some(value), _) => value,
                (None, Storage::Plain) => {
                    return Some(self.promote(slot, Storage::Word).into());
                }
                (None, _) => return Some(self.promote(slot, Storage::Boxed).into()),
            },
        };
        if self.is_in_prelude(frame) { Some(value) } else { self.present(value) }
    }

    /// Has the next try keep a variable in this way, and gives a word to go on with until then.
    fn promote(&mut self, slot: Slot, storage: Storage) -> Arg {
        let lesson = self.lessons.storage.entry(self.slots[slot].0).or_default();
        (*lesson, self.is_stale) = (storage.max(*lesson), true);
        self.new_temp(self.any()).into()
    }

    pub(super) fn write(&mut self, frame: FrameId, local: Local, value: Operand) -> Option<()> {
        match self.frames[frame].places[local as usize] {
            Place::Slot(slot) => self.write_slot(slot, value),
            Place::Cell(cell) => {
                let (cell, value) = (self.real(cell), self.real(value));
                self.ensure_writable(cell)?;
                self.store_slot(cell, 0, value);
            }
            Place::Fixed(_) => return self.give_up(),
        }
        Some(())
    }

    fn write_slot(&mut self, slot: Slot, value: Operand) {
        let value =
            if self.slots[slot].1 == Storage::Plain { value } else { self.real(value).into() };
        self.path.set(slot, value);
    }

    /// What a closure of `def` holds of these variables.
    pub(super) fn capture(
        &mut self,
        frame: FrameId,
        def: DefId,
        locals: &[Local],
    ) -> Option<Vec<Place>> {
        let captured =
            locals.iter().zip(&self.def(def).captures).map(
                |(&local, &is_shared)| match is_shared {
                    true => Some(self.frames[frame].places[local as usize]),
                    false => self.read(frame, local).map(Place::Fixed),
                },
            );
        captured.collect()
    }

    /// The words that stand for `captures` in a closure, a frame or a call.
    pub(super) fn real_captures(&mut self, captures: &[Place]) -> Vec<Arg> {
        let word = |place: &Place| match *place {
            Place::Fixed(value) | Place::Cell(value) => self.real(value),
            Place::Slot(slot) => self.promote(slot, Storage::Boxed),
        };
        captures.iter().map(word).collect()
    }

    /// The captures of `def` that these words stand for.
    pub(super) fn places_of(&self, def: DefId, words: &[Operand]) -> Vec<Place> {
        let captures = words.iter().zip(&self.def(def).captures);
        captures
            .map(
                |(&word, &is_shared)| {
                    if is_shared { Place::Cell(word) } else { Place::Fixed(word) }
                },
            )
            .collect()
    }
}
