//! A function that can pause or yield is entered only with a frame, which says where to go on and
//! holds what was alive there. It makes a new frame each time that it leaves off.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{self as clif, BlockArg, InstBuilder, MemFlagsData};
use cranelift_frontend::Switch;

use super::{Emitter, Point};
use crate::exit::Exit;
use crate::runtime::heap::Register;
use crate::runtime::image::{FRAME_HEADER, resume_point};
use crate::value::{Class, Value};

impl Emitter<'_> {
    /// Goes to the point that `frame` names, with the values that it holds.
    pub(super) fn resume(&mut self, frame: clif::Value, value: clif::Value, first: clif::Block) {
        let address = self.address_of(frame);
        let point = self.builder.ins().load(I32, MemFlagsData::trusted(), address, 0);
        let point = self.builder.ins().ushr_imm_u(point, 3);
        let (start, mut switch) = (self.builder.create_block(), Switch::new());
        let points: Vec<_> = std::mem::take(&mut self.points)
            .into_iter()
            .map(|it| (it, self.builder.create_block()))
            .collect();
        points.iter().zip(1..).for_each(|(&(_, block), number)| switch.set_entry(number, block));
        switch.emit(&mut self.builder, point, start);
        let load = |it: &mut Self, slot: usize| {
            it.builder.ins().load(
                I64,
                MemFlagsData::trusted(),
                address,
                8 * (FRAME_HEADER + slot) as i32,
            )
        };
        self.enter(start);
        let count = self.function.blocks[0].parameters.len();
        let arguments: Vec<BlockArg> = (0..count).map(|slot| load(self, slot).into()).collect();
        self.builder.ins().jump(first, &arguments);
        for (point, block) in points {
            self.enter(block);
            for (slot, &temp) in point.kept.iter().enumerate() {
                let kept = load(self, slot);
                self.define(temp, kept);
            }
            self.builder.ins().jump(point.block, &[value.into()][..point.takes_value.into()]);
        }
    }

    /// Makes the frame for a new point, and gives it with the block at which that goes on.
    pub(super) fn suspend(
        &mut self,
        link: clif::Value,
        takes_value: bool,
    ) -> (clif::Value, clif::Block) {
        let (kept, block) = (self.live.pop().unwrap_or_default(), self.builder.create_block());
        let values: Vec<_> = kept.iter().map(|&temp| self.arg(temp.into())).collect();
        self.points.push(Point { block, kept, takes_value });
        let point = resume_point(self.id, self.points.len() as u32);
        (self.new_frame(point, link, &values), block)
    }

    pub(super) fn new_frame(
        &mut self,
        point: Value,
        link: clif::Value,
        values: &[clif::Value],
    ) -> clif::Value {
        let words = [&[self.word(point.0), link], values].concat();
        let frame = self.allocate(Class::FRAME.tag().with_words(words.len() as u16), words.len());
        let address = self.address_of(frame);
        for (word, offset) in words.into_iter().zip((0..).step_by(8)) {
            self.builder.ins().store(MemFlagsData::trusted(), word, address, offset);
        }
        frame
    }

    /// Leaves off if a call has paused. It gives that call's result, now or once it is resumed.
    pub(super) fn pause_after(&mut self, result: clif::Value) -> clif::Value {
        let returned = self.builder.create_block();
        let is_interrupted = self.is_interrupted(result);
        self.branch_if(is_interrupted, false, returned);
        let status = self.register(Register::Status);
        let is_paused = self.builder.ins().icmp_imm_u(IntCC::Equal, status, Exit::Paused as i64);
        self.branch_if(is_paused, false, returned);
        let inner = self.register(Register::Paused);
        let next = self.pause(inner, result);
        self.enter(returned);
        self.builder.ins().jump(next, &[result.into()]);
        self.enter(next);
        self.builder.block_params(next)[0]
    }

    /// Adds its frame to those of the `inner` calls, and gives the block that takes their result.
    pub(super) fn pause(&mut self, inner: clif::Value, interrupted: clif::Value) -> clif::Block {
        let (frame, next) = self.suspend(inner, true);
        self.set_register(Register::Paused, frame);
        self.leave(interrupted);
        self.builder.append_block_param(next, I64);
        next
    }
}
