/// The percentile (0 to 100) of values that hold no NaN, interpolated as NumPy does. It reorders them.
pub fn percentile(values: &mut [f64], percent: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    let place = last as f64 * (percent / 100.0).clamp(0.0, 1.0);
    let (_, &mut below, above) = values.select_nth_unstable_by(place as usize, f64::total_cmp);
    let next = above.iter().copied().reduce(f64::min).unwrap_or(below);
    below + (next - below) * place.fract()
}
