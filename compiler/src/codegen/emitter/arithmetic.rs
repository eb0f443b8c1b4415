//! Tests of words, and arithmetic on them.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData};

use super::Emitter;
use crate::ir::{Arg, Arithmetic, Temp, Test};

impl Emitter<'_> {
    pub(super) fn test(&mut self, test: Test) -> clif::Value {
        let (condition, a, b) = match test {
            Test::Equal(a, b) => (IntCC::Equal, a, b),
            Test::Less(a, b) => (IntCC::SignedLessThan, a, b),
            Test::LessUnsigned(a, b) => (IntCC::UnsignedLessThan, a, b),
            Test::Overflowed(result) => {
                return self.overflows[&result].expect("arithmetic has made it");
            }
            Test::Bits { word, mask, are } => {
                let word = self.arg(word);
                let bits = match mask {
                    0xff => self.builder.ins().ireduce(I8, word),
                    u32::MAX => self.builder.ins().ireduce(I32, word),
                    _ => self.builder.ins().band_imm_u(word, i64::from(mask)),
                };
                return match mask.is_power_of_two() && are != 0 {
                    true => self.builder.ins().icmp_imm_u(IntCC::NotEqual, bits, 0),
                    false => self.builder.ins().icmp_imm_u(IntCC::Equal, bits, i64::from(are)),
                };
            }
        };
        let (a, b) = (self.arg(a), self.arg(b));
        self.builder.ins().icmp(condition, a, b)
    }

    pub(super) fn arithmetic(
        &mut self,
        result: Temp,
        operator: Arithmetic,
        a: Arg,
        b: Arg,
    ) -> clif::Value {
        let step = match (operator, b) {
            (Arithmetic::Add, Arg::Word(word)) => Some(word as i64),
            (Arithmetic::Sub, Arg::Word(word)) => (word as i64).checked_neg(),
            _ => None,
        };
        let (a, b) = (self.arg(a), self.arg(b));
        let ins = self.builder.ins();
        // One comparison is shorter than Cranelift's test of the flags, and it can leave a loop.
        if let (Some(overflow), Some(step)) = (self.overflows.get_mut(&result), step) {
            *overflow = Some(match step < 0 {
                true => ins.icmp_imm_s(IntCC::SignedLessThan, a, i64::MIN - step),
                false => ins.icmp_imm_s(IntCC::SignedGreaterThan, a, i64::MAX - step),
            });
            return self.builder.ins().iadd_imm_s(a, step);
        }
        if let Some(overflow) = self.overflows.get_mut(&result) {
            let (value, flag) = match operator {
                Arithmetic::Add => ins.sadd_overflow(a, b),
                Arithmetic::Sub => ins.ssub_overflow(a, b),
                _ => ins.smul_overflow(a, b),
            };
            *overflow = Some(flag);
            return value;
        }
        match operator {
            Arithmetic::Add => ins.iadd(a, b),
            Arithmetic::Sub => ins.isub(a, b),
            Arithmetic::Mul => ins.imul(a, b),
            Arithmetic::Div => ins.sdiv(a, b),
            Arithmetic::Rem => ins.srem(a, b),
            Arithmetic::And => ins.band(a, b),
            Arithmetic::Or => ins.bor(a, b),
            Arithmetic::Xor => ins.bxor(a, b),
            Arithmetic::ShiftLeft => ins.ishl(a, b),
            Arithmetic::ShiftRight => ins.ushr(a, b),
            Arithmetic::ShiftRightSigned => ins.sshr(a, b),
            Arithmetic::FloatAdd
            | Arithmetic::FloatSub
            | Arithmetic::FloatMul
            | Arithmetic::ToFloat => self.float_arithmetic(operator, a, b),
        }
    }

    fn float_arithmetic(
        &mut self,
        operator: Arithmetic,
        a: clif::Value,
        b: clif::Value,
    ) -> clif::Value {
        let [x, y] = [a, b].map(|bits| self.builder.ins().bitcast(F64, MemFlagsData::new(), bits));
        let ins = self.builder.ins();
        let result = match operator {
            Arithmetic::FloatAdd => ins.fadd(x, y),
            Arithmetic::FloatSub => ins.fsub(x, y),
            Arithmetic::FloatMul => ins.fmul(x, y),
            _ => ins.fcvt_from_sint(F64, a),
        };
        self.builder.ins().bitcast(I64, MemFlagsData::new(), result)
    }
}
