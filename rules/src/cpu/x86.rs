//! What an x86-64 processor has, and the copies of a closure that use it.

use std::arch::x86_64::{__cpuid, CpuidResult};

/// AMD's first family with PDEP in hardware: Zen 3.
const ZEN_3: u32 = 0x19;

/// Whether it has all that [`run_avx2`] enables, all that [`run_avx512`] does, and a quick PDEP.
pub(super) fn detect() -> [bool; 3] {
    let avx2 = is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2");
    let avx512 = avx2
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq");
    let CpuidResult { ebx, ecx, edx, .. } = __cpuid(0);
    let vendor = [ebx, edx, ecx].map(u32::to_le_bytes);
    let pdep = avx2 && !has_slow_pdep(vendor.as_flattened(), __cpuid(1).eax);
    [avx2, avx512, pdep]
}

/// Whether PDEP is microcode, which takes several cycles for each one of its mask.
fn has_slow_pdep(vendor: &[u8], signature: u32) -> bool {
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(vendor, b"AuthenticAMD" | b"HygonGenuine") && family < ZEN_3
}

#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
pub(super) fn run_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vpopcntdq")]
pub(super) fn run_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(test)]
#[test]
fn pdep_is_avoided_on_amd_before_zen_3() {
    let [excavator, zen_2, zen_3, zen_5] = [0x66_0f01, 0x83_0f10, 0xa0_0f11, 0xb4_0f40];
    let is_slow = |signature| has_slow_pdep(b"AuthenticAMD", signature);
    assert_eq!([excavator, zen_2, zen_3, zen_5].map(is_slow), [true, true, false, false]);
    let (haswell, dhyana) = (0x3_06c3, 0x90_0f01);
    assert!(!has_slow_pdep(b"GenuineIntel", haswell) && has_slow_pdep(b"HygonGenuine", dhyana));
}
