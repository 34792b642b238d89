//! Numbers as programs write them, which is nearly every cell of a large file: `-0.125`, `3,5`, `1.25e-03`.
//!
//! A general parser spends its time on branches that it cannot foresee, and in WebAssembly on 128-bit products.
//! This one has few of the first and none of the second. It rounds correctly, or gives no answer.

/// Any 19 digits fit in 64 bits.
const MOST_DIGITS: usize = 19;

const TENS: [u64; MOST_DIGITS + 1] = {
    let (mut tens, mut power) = ([1; MOST_DIGITS + 1], 1);
    while power <= MOST_DIGITS {
        tens[power] = 10 * tens[power - 1];
        power += 1;
    }
    tens
};

/// For each k, 10⁻ᵏ as its first 64 bits, and the power of two that they are to be divided by.
const TENTHS: [(u64, u32); 54] = {
    let (mut tenths, mut k) = ([(0, 0); 54], 0);
    while k < tenths.len() {
        // Long division of 1 by 5ᵏ.
        let divisor = 5u128.pow(k as u32);
        let (mut bits, mut remainder, mut shift) = ((1 / divisor) as u64, 1 % divisor, k as u32);
        while bits >> 63 == 0 {
            (bits, remainder) = (2 * bits + (2 * remainder / divisor) as u64, 2 * remainder % divisor);
            shift += 1;
        }
        tenths[k] = (bits, shift);
        k += 1;
    }
    tenths
};

/// `point` is the decimal mark. `None` leaves the cell to a general parser, as for one number in a few hundred.
#[inline(always)]
pub fn parse(cell: &[u8], point: u8) -> Option<f64> {
    let is_negative = *cell.first()? == b'-';
    let (digits, exponent) = match &cell[usize::from(is_negative)..] {
        [digits @ .., b'e' | b'E', sign @ (b'+' | b'-'), tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
            let size = i32::from(10 * (tens - b'0') + (units - b'0'));
            (digits, size - 2 * size * i32::from(*sign == b'-'))
        }
        digits => (digits, 0),
    };
    let (whole, length) = leading(0, digits);
    let (significand, decimals) = match digits[length..] {
        _ if !(1..12).contains(&length) => return None,
        [] => (whole, 0),
        [mark, _, ..] if mark == point => {
            (with_fraction(whole, &digits[length + 1..])?, digits.len() - length - 1)
        }
        _ => return None,
    };
    let size = if digits.len() <= 12 && exponent == 0 {
        // Both are exact, so their quotient is rounded once.
        significand as i64 as f64 / TENS[decimals] as i64 as f64
    } else {
        scaled(significand, usize::try_from(decimals as i32 - exponent).ok()?)?
    };
    Some(f64::from_bits(size.to_bits() | u64::from(is_negative) << 63))
}

/// `number` followed by the digits with which `text` starts, and how many those are.
#[inline(always)]
fn leading(mut number: u64, text: &[u8]) -> (u64, usize) {
    let mut length = 0;
    while let Some(digit @ b'0'..=b'9') = text.get(length) {
        number = number.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        length += 1;
    }
    (number, length)
}

/// `whole`, which has at most 11 digits, followed by the digits of `fraction`.
#[inline(always)]
fn with_fraction(whole: u64, fraction: &[u8]) -> Option<u64> {
    let Some(rest) = fraction.len().checked_sub(8) else {
        let (number, length) = leading(whole, fraction);
        return (length == fraction.len()).then_some(number);
    };
    // Three words that overlap as far as they must, so that the length takes no branch.
    let second = rest.min(8);
    let third = Some(rest - second).filter(|third| *third <= 8)?;
    let head = whole * TENS[8] + last_digits(fraction, 8)?;
    let tail =
        last_digits(&fraction[second..], second)? * TENS[third] + last_digits(&fraction[rest..], third)?;
    (head < TENS[MOST_DIGITS - rest]).then(|| head * TENS[rest] + tail)
}

/// The number in the last `count` of the first eight digits, which are added up in pairs, fours and eights.
#[inline(always)]
fn last_digits(text: &[u8], count: usize) -> Option<u64> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*text.first_chunk()?) ^ (EACH * u64::from(b'0'));
    let are_digits = (digits | digits.wrapping_add(6 * EACH)) & (0xf0 * EACH) == 0;
    let digits = digits & !(u64::MAX >> (4 * count) >> (4 * count));
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_ffff_0000_ffff;
    are_digits.then_some(fours.wrapping_mul(1 + (10_000 << 32)) >> 32)
}

/// `significand` × 10⁻ᵏ, by the first step of Eisel and Lemire's method.
#[inline(always)]
fn scaled(significand: u64, k: usize) -> Option<f64> {
    let (tenth, shift) = *TENTHS.get(k)?;
    let zeros = significand.leading_zeros();
    let Some(bits) = significand.checked_shl(zeros) else { return Some(0.0) };
    let ([a, b], [c, d]) = ([bits >> 32, bits & 0xffff_ffff], [tenth >> 32, tenth & 0xffff_ffff]);
    // The product's first 62 bits, short by less than 2. Where both ends round alike, so does all between them.
    let least = ((a * c + ((a * d) >> 32) + ((b * c) >> 32)) >> 2) as i64;
    let two_to_the_rest = f64::from_bits(u64::from(1023 + 66 - shift - zeros) << 52);
    (least as f64 == (least + 2) as f64).then_some(least as f64 * two_to_the_rest)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;

    /// Whether an answer was given, which must then be the standard library's to the last bit.
    #[track_caller]
    fn is_answered(text: &str) -> bool {
        let Some(found) = parse(text.as_bytes(), b'.') else { return false };
        assert_eq!(Some(found.to_bits()), text.parse().ok().map(f64::to_bits), "{text}");
        assert_eq!(parse(text.replace('.', ",").as_bytes(), b','), Some(found), "{text}");
        true
    }

    #[test]
    fn what_programs_write_is_nearly_always_answered() {
        let random = &mut crate::random::stream(1, 0);
        let mut unanswered = 0;
        for _ in 0..100_000 {
            let value = random.random_range(-1.0..1.0) * 10f64.powi(random.random_range(-2..6));
            let scientific = format!("{value:.18e}");
            let (digits, exponent) = scientific.split_once('e').unwrap();
            let numpy = format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap());
            let texts = [
                value.to_string(),
                format!("{value:.0}"),
                format!("{value:.4}"),
                format!("{value:.9}"),
                numpy,
            ];
            unanswered += texts.iter().filter(|text| !is_answered(text)).count();
        }
        assert!(unanswered < 2500, "{unanswered}");
    }

    #[test]
    fn numbers_next_to_a_tie_are_not_rounded_the_wrong_way() {
        let random = &mut crate::random::stream(2, 0);
        for _ in 0..20_000 {
            // An odd number of 54 bits is halfway between two doubles. Its first 19 digits are just short of that.
            let (odd, halvings) = (random.random_range(1u128 << 53..1 << 54) | 1, random.random_range(0..32));
            let digits = (odd * 5u128.pow(halvings)).to_string();
            let exponent = digits.len() as i32 - 1 - halvings as i32;
            let first: u64 = format!("{digits:0<19}")[..19].parse().unwrap();
            for near in (first - 6..first + 7).map(|near| near.to_string()) {
                is_answered(&format!("{}.{}e{exponent:+03}", &near[..1], &near[1..]));
            }
        }
    }

    #[test]
    fn nothing_else_is_taken_for_a_number() {
        let pieces = [
            "0", "00000", "9", "99999", "1234", "7", ".", ".", "-", "e-05", "E+20", "e-45", "/", ":", " ",
            "é",
        ];
        let random = &mut crate::random::stream(3, 0);
        for _ in 0..300_000 {
            is_answered(
                &(0..random.random_range(0..9)).map(|_| *pieces.choose(random).unwrap()).collect::<String>(),
            );
        }
    }
}
