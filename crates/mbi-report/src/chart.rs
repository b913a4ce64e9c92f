//! A small plot as SVG. Its coordinates are percentages, so the plot fits any width without a
//! script, while its text keeps its size.

use askama::Template;

use crate::format::plain;

/// The number of steps between ticks that an axis aims to stay within. More labels would collide on
/// a phone.
const MAX_STEPS: usize = 6;

/// The least height of a bar, as a fraction of the plot's height. A lower bar would not show.
const MIN_BAR_HEIGHT: f64 = 0.012;

/// A plot with two axes. All marks are given in the units of the axes.
#[derive(Template)]
#[template(path = "chart.html")]
pub(crate) struct Chart {
    x: Axis,
    y: Axis,
    pub(crate) bars: Vec<Bar>,
    /// The straight pieces of a curve.
    pub(crate) curve: Vec<Segment>,
    /// Fainter lines that show confidence intervals.
    pub(crate) whiskers: Vec<Segment>,
    pub(crate) dots: Vec<Dot>,
    /// Labelled vertical lines.
    pub(crate) markers: Vec<Tick>,
}

#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

/// A straight line between two points.
pub(crate) struct Segment {
    pub(crate) from: Point,
    pub(crate) to: Point,
}

/// A histogram's bar, which covers the x-axis between `from` and `to`.
pub(crate) struct Bar {
    pub(crate) from: f64,
    pub(crate) to: f64,
    pub(crate) height: f64,
    /// The tooltip.
    pub(crate) label: String,
}

/// A data point.
pub(crate) struct Dot {
    pub(crate) at: Point,
    /// The tooltip.
    pub(crate) label: String,
}

/// A labelled value on an axis.
pub(crate) struct Tick {
    pub(crate) value: f64,
    pub(crate) label: String,
}

impl Chart {
    /// Returns an empty plot.
    pub(crate) fn new(x: Axis, y: Axis) -> Self {
        Self {
            x,
            y,
            bars: Vec::new(),
            curve: Vec::new(),
            whiskers: Vec::new(),
            dots: Vec::new(),
            markers: Vec::new(),
        }
    }

    /// Adds a curve through `points`. A missing point leaves a gap.
    pub(crate) fn add_curve(&mut self, points: &[Option<Point>]) {
        for neighbours in points.windows(2) {
            if let [Some(from), Some(to)] = *neighbours {
                self.curve.push(Segment { from, to });
            }
        }
    }

    /// Returns each layer of lines with its CSS class, the lowest layer first.
    fn line_layers(&self) -> [(&str, &[Segment]); 2] {
        [("whisker", &self.whiskers), ("curve", &self.curve)]
    }

    /// Returns the distance of `x` from the plot's left edge, as an SVG length.
    fn left(&self, x: &f64) -> String {
        svg_length(self.x.fraction(*x))
    }

    /// Returns the distance of `y` from the plot's top edge, as an SVG length.
    fn top(&self, y: &f64) -> String {
        svg_length(1.0 - self.y.fraction(*y))
    }

    fn bar_width(&self, bar: &Bar) -> String {
        svg_length(self.x.fraction(bar.to) - self.x.fraction(bar.from))
    }

    fn bar_height(&self, bar: &Bar) -> String {
        svg_length(self.height_fraction(bar))
    }

    fn bar_top(&self, bar: &Bar) -> String {
        svg_length(1.0 - self.height_fraction(bar))
    }

    fn height_fraction(&self, bar: &Bar) -> f64 {
        self.y.fraction(bar.height).max(MIN_BAR_HEIGHT)
    }
}

/// Formats a fraction from 0 to 1 as an SVG length, such as `12.5%`.
pub(crate) fn svg_length(fraction: f64) -> String {
    format!("{}%", plain(100.0 * fraction))
}

/// An axis, which runs from `low` to `high`.
pub(crate) struct Axis {
    title: &'static str,
    low: f64,
    high: f64,
    ticks: Vec<Tick>,
}

impl Axis {
    /// Returns an axis that covers all `values`, with round ticks at least `min_step` apart.
    pub(crate) fn linear(
        title: &'static str,
        values: impl IntoIterator<Item = f64>,
        min_step: f64,
        label: fn(f64) -> String,
    ) -> Self {
        let (min, max) = extent(values).unwrap_or_default();
        let step = round_step(((max - min) / MAX_STEPS as f64).max(min_step));
        let first = (min / step).floor();
        let steps = ((max / step).ceil() - first).max(1.0);
        let ticks = (0..=steps as usize)
            .map(|index| (first + index as f64) * step)
            .map(|value| Tick { value, label: label(value) })
            .collect();
        Self { title, low: first * step, high: (first + steps) * step, ticks }
    }

    /// Returns an axis that covers all `ticks`. It shows the highest tick, and as many of the
    /// others as fit.
    pub(crate) fn with_ticks(title: &'static str, mut ticks: Vec<Tick>) -> Self {
        let (min, max) = extent(ticks.iter().map(|tick| tick.value)).unwrap_or_default();
        let min_gap = (max - min) / MAX_STEPS as f64;
        ticks.sort_by(|a, b| b.value.total_cmp(&a.value));
        ticks.dedup_by(|next, shown| shown.value - next.value < min_gap);

        let margin = if min_gap > 0.0 { min_gap / 4.0 } else { 1.0 };
        Self { title, low: min - margin, high: max + margin, ticks }
    }

    /// Returns how far along the axis `value` lies, from 0 to 1.
    fn fraction(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

/// Returns the minimum and the maximum of the finite `values`.
pub(crate) fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let mut finite = values.into_iter().filter(|value| value.is_finite());
    let first = finite.next()?;
    Some(finite.fold((first, first), |(min, max), value| (min.min(value), max.max(value))))
}

/// Returns the first of 0.01, 0.02, 0.05, 0.1, 0.2, … that is at least `min_step`.
pub(crate) fn round_step(min_step: f64) -> f64 {
    let mut power_of_ten = 1.0;
    loop {
        for digit in [1.0, 2.0, 5.0] {
            let step = digit * power_of_ten / 100.0;
            if step >= min_step {
                return step;
            }
        }
        power_of_ten *= 10.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|tick| tick.label.as_str()).collect()
    }

    #[test]
    fn round_ticks_cover_every_finite_value() {
        let axis = Axis::linear("", [-7.0, 83.0, f64::NAN], 1.0, plain);
        assert_eq!(labels(&axis), ["-20", "0", "20", "40", "60", "80", "100"]);
        assert_eq!(labels(&Axis::linear("", [5.0], 1.0, plain)), ["5", "6"]);
    }

    #[test]
    fn of_two_crowded_ticks_the_higher_is_shown() {
        let ticks = [0.0, 6.0, 11.5, 12.0].map(|value| Tick { value, label: plain(value) });
        assert_eq!(labels(&Axis::with_ticks("", ticks.into())), ["12", "6", "0"]);
    }
}
