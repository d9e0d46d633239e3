//! Floats, which are held as whole numbers of billionths so that comparisons are exact.

pub const REAL_DECIMALS: u32 = 9;
pub const REAL_ONE: i128 = 10i128.pow(REAL_DECIMALS);

/// How many decimals a float gets if no line says.
pub const USUAL_DECIMALS: u32 = 5;

/// A larger float would overflow when it is turned into billionths.
const MAX_REAL: f64 = 1e25;

/// A float in billionths, as a column holds it.
pub fn scaled(float: f64) -> i128 {
    (float.clamp(-MAX_REAL, MAX_REAL) * REAL_ONE as f64).round() as i128
}

/// The text of a float that is given in billionths. The text has at least `decimals` decimals.
pub fn real_text(scaled: i128, decimals: u32) -> String {
    let (sign, size) = (if scaled < 0 { "-" } else { "" }, scaled.abs());
    let fraction = format!("{:01$}", size % REAL_ONE, REAL_DECIMALS as usize);
    let kept = fraction.trim_end_matches('0').len().max(decimals.min(REAL_DECIMALS) as usize);
    let point = if kept > 0 { "." } else { "" };
    format!("{sign}{}{point}{}", size / REAL_ONE, &fraction[..kept])
}
