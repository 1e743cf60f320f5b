//! Each operation, at each level and width, against the same on plain numbers.

use super::{Instructions, LANES, OnLevel, SimdLevel, Vector, Words16, Words32, Words64};
use crate::rules::Random;

fn assert_operations<V: Vector>() {
    let (bits, mut random) = (V::BITS as u32, Random::new(V::BITS, 0));
    let (all, lanes) = (u64::MAX >> (64 - bits), LANES / V::PARTS);
    for _ in 0..40 {
        // Small and equal words are the ones that meet the edge cases.
        let mut any = || (0..4).fold(0, |word, _| word << 16 | random.below(1 << 16) as u64) >> random.below(64) & all;
        let words: [[u64; LANES]; 2] = std::array::from_fn(|_| std::array::from_fn(|_| any()));
        let (part, shift) = (random.below(V::PARTS), random.below(bits as usize) as u32);
        let [one, other] = words.map(|words| V::load(&words.map(V::word), part));
        let same = |name: &str, vector: V, plain: &dyn Fn(u64, u64) -> u64| {
            let mut stored = [V::word(0); LANES];
            vector.store(&mut stored, part);
            for lane in 0..lanes {
                let [one, other] = words.map(|words| words[part * lanes + lane]);
                assert_eq!(vector[lane].into(), plain(one, other) & all, "{name} of {one} and {other} in {bits} bits");
                assert_eq!(stored[part * lanes + lane].into(), vector[lane].into());
            }
        };
        same("logic", (one & other) ^ (!one | other), &|one, other| (one & other) ^ (!one | other));
        same("sum", one + other, &u64::wrapping_add);
        same("difference", one - other, &u64::wrapping_sub);
        same("saturating difference", one.saturating_sub(other), &u64::saturating_sub);
        same("product", one.times(other), &u64::wrapping_mul);
        same("least", one.min(other), &u64::min);
        same("at least", one.at_least(other), &|one, other| if one >= other { all } else { 0 });
        same("bit", one.bit(), &|one, _| if one < V::BITS { 1 << one } else { 0 });
        same("shifts", one.up(shift) ^ other.down(shift), &|one, other| one << shift ^ other >> shift);
        same("reversal", one.reversed(), &|one, _| one.reverse_bits() >> (64 - bits));
        same("size", one.size(), &|one, _| one.count_ones().into());
        same("index sum", one.index_sum(), &|one, _| (0..64).filter(|bit| one >> bit & 1 == 1).sum());
        let squares = std::array::from_fn(|index| (index * index) as u8);
        same("look-up", (one & V::splat(15)).look_up(&squares), &|one, _| (one & 15).pow(2));
        let set = (0..lanes).filter(|lane| words[0][part * lanes + lane] != 0);
        assert_eq!(one.lanes_set(), set.map(|lane| 1 << lane).sum::<u16>());
    }
}

#[test]
fn every_operation_is_right_at_every_level_and_width() {
    struct Test;

    impl OnLevel for Test {
        type Output = ();

        fn with<I: Instructions>(self) {
            assert_operations::<I::Register>();
            assert_operations::<Words16<I>>();
            assert_operations::<Words32<I>>();
            assert_operations::<Words64<I>>();
        }
    }

    SimdLevel::available().for_each(|level| level.run(Test));
}
