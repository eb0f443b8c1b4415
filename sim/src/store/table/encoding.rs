//! The few Parquet encodings that the tables use, as the format's `Encodings.md` defines them.

/// An unsigned LEB128 number.
fn put_varint(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// The bits that an index into a dictionary of `entries` takes.
pub(super) fn index_width(entries: usize) -> u8 {
    (entries.max(2) - 1).ilog2() as u8 + 1
}

/// A run of `count` equal values of `width` bits, in the hybrid encoding.
pub(super) fn put_run(out: &mut Vec<u8>, value: u32, count: u64, width: u8) {
    put_varint(out, count << 1);
    out.extend_from_slice(&value.to_le_bytes()[..usize::from(width.div_ceil(8))]);
}

/// `values`, each less `base`, packed into `width` bits in the hybrid encoding. Nothing may follow,
/// as the last group of eight is padded.
pub(super) fn put_packed<T: Copy + Into<u32>>(
    out: &mut Vec<u8>,
    values: &[T],
    base: u32,
    width: u8,
) {
    if values.is_empty() {
        return;
    }
    let groups = values.len().div_ceil(8);
    put_varint(out, (groups as u64) << 1 | 1);
    let (start, width) = (out.len(), usize::from(width));
    // Each word is written whole, and then partly overwritten by the next.
    out.resize(start + groups * width + size_of::<u64>(), 0);
    let packed = &mut out[start..];
    let offset = |value: &T| u64::from((*value).into() - base);
    if width <= 8 {
        let word = |group: &[T]| group.iter().rfold(0, |word, v| word << width | offset(v));
        let (whole, rest) = values.as_chunks::<8>();
        for (place, group) in whole.iter().enumerate() {
            packed[place * width..][..8].copy_from_slice(&word(group).to_le_bytes());
        }
        packed[whole.len() * width..][..8].copy_from_slice(&word(rest).to_le_bytes());
    } else {
        let (mut word, mut bits, mut place) = (0, 0, 0);
        for value in values {
            word |= offset(value) << bits;
            packed[place..][..8].copy_from_slice(&word.to_le_bytes());
            let bytes = (bits + width) / 8;
            (word, bits, place) = (word >> (8 * bytes), (bits + width) % 8, place + bytes);
        }
    }
    out.truncate(start + groups * width);
}

/// `count` consecutive numbers from `first`, delta-encoded: every delta is the least, 1, so the
/// miniblocks are empty.
pub(super) fn put_consecutive(out: &mut Vec<u8>, first: u64, count: u64) {
    const BLOCK: u64 = 128;
    const MINIBLOCKS: u64 = 4;
    let zigzag = |positive: u64| positive << 1;
    for number in [BLOCK, MINIBLOCKS, count, zigzag(first)] {
        put_varint(out, number);
    }
    for _ in 0..(count - 1).div_ceil(BLOCK) {
        out.extend_from_slice(&[zigzag(1) as u8, 0, 0, 0, 0]);
    }
}

/// Any `numbers`, delta-encoded, with one width for all of a block.
pub(super) fn put_deltas(out: &mut Vec<u8>, numbers: &[i64]) {
    const BLOCK: usize = 128;
    const MINIBLOCK: usize = 32;
    let zigzag = |number: i64| (number << 1 ^ number >> 63) as u64;
    let first = numbers.first().copied().unwrap_or(0);
    for number in [BLOCK as u64, (BLOCK / MINIBLOCK) as u64, numbers.len() as u64, zigzag(first)] {
        put_varint(out, number);
    }
    let later = numbers.get(1..).unwrap_or_default();
    for (before, block) in numbers.chunks(BLOCK).zip(later.chunks(BLOCK)) {
        let mut deltas = [0; BLOCK];
        let deltas = &mut deltas[..block.len()];
        for ((delta, before), number) in deltas.iter_mut().zip(before).zip(block) {
            *delta = number.wrapping_sub(*before);
        }
        let (least, most) = deltas
            .iter()
            .fold((i64::MAX, i64::MIN), |(least, most), &it| (least.min(it), most.max(it)));
        let width = (u64::BITS - most.abs_diff(least).leading_zeros()) as usize;
        put_varint(out, zigzag(least));
        out.extend_from_slice(&[width as u8; BLOCK / MINIBLOCK]);
        if width == 0 {
            continue;
        }
        let end = out.len() + block.len().next_multiple_of(MINIBLOCK) * width / 8;
        // Narrow deltas are packed eight at a time, which spares most of the wide shifts.
        let (group, mut word, mut bits) = (if width <= 8 { 8 } else { 1 }, 0u128, 0);
        for deltas in deltas.chunks(group) {
            let packed = deltas
                .iter()
                .rfold(0u64, |packed, it| packed.wrapping_shl(width as u32) | it.abs_diff(least));
            (word, bits) = (word | u128::from(packed) << bits, bits + group * width);
            if bits >= 64 {
                out.extend_from_slice(&(word as u64).to_le_bytes());
                (word, bits) = (word >> 64, bits - 64);
            }
        }
        out.extend_from_slice(&(word as u64).to_le_bytes());
        out.resize(end, 0);
    }
}

/// 32-bit numbers in the plain encoding.
pub(super) fn plain_numbers(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// Bytes behind their length, as plain strings and a page's levels are stored.
pub(super) fn put_sized(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
    out.extend_from_slice(bytes);
}
