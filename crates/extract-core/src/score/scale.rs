//! Integer arithmetic that fits measurements into a byte, identically on every target.

/// Log-odds are in these fractions of one.
pub(crate) const LOGIT_ONE: i32 = 32;
/// Probabilities out of 255, at which the model gives text even odds of being content, finds it likely, and is sure.
pub(crate) const EVEN: u8 = 128;
pub(crate) const LIKELY: u8 = 200;
pub(crate) const SURE: u8 = 230;
pub(crate) const CERTAIN: u8 = 248;

/// Eight steps for each doubling.
#[inline]
pub(crate) fn log(value: i64) -> u8 {
    // A float's exponent and its next three bits are just that.
    let bits = |value: i64| (value as f64).to_bits() >> (f64::MANTISSA_DIGITS - 4);
    (bits(value.clamp(0, i64::from(i32::MAX)) + 1) - bits(1)) as u8
}

/// `part` out of `whole`, from 0 to 255.
#[inline]
pub(crate) fn share(part: i64, whole: i64) -> u8 {
    // IEEE 754 division is exactly specified, and several times as fast as that of 64-bit integers.
    (part as f32 * 255.0 / whole.max(1) as f32) as u8
}

/// A distance in either direction, with 128 for none.
#[inline]
pub(crate) fn signed_log(value: i64) -> u8 {
    let steps = log(value.abs()).min(254) / 2;
    if value < 0 { 128 - steps } else { 128 + steps }
}

/// Log-odds from -8 to 8.
#[inline]
pub(crate) fn logit(value: i32) -> u8 {
    (128 + value * 16 / LOGIT_ONE).clamp(0, 255) as u8
}

/// The probability, out of 255, for log-odds.
#[inline]
pub(crate) fn probability(log_odds: i32) -> u8 {
    /// e^(1/16), the growth of the odds from one step of [`logit`] to the next.
    const STEP: f64 = 1.064_494_458_917_859_4;
    static TABLE: [u8; 256] = {
        let (mut table, mut odds, mut step) = ([0; 256], 1.0, 0);
        while step < 128 {
            table[128 + step] = (255.0 * odds / (1.0 + odds) + 0.5) as u8;
            table[128 - step] = 255 - table[128 + step];
            (odds, step) = (odds * STEP, step + 1);
        }
        table
    };
    TABLE[usize::from(logit(log_odds))]
}

/// A number of things, on the scale of [`log`].
#[inline]
pub(crate) fn count(value: impl TryInto<i64>) -> u8 {
    log(value.try_into().unwrap_or(i64::MAX))
}

#[inline]
pub(crate) fn flag(is_set: bool) -> u8 {
    255 * u8::from(is_set)
}
