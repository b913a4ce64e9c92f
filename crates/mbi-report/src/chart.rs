//! A small plot as SVG. Its coordinates are percentages, so that it fits any width while its text
//! keeps its size, with no script.

use askama::Template;

use crate::format::plain;

/// More labels than this would collide on a phone.
const MOST_TICKS: usize = 6;
/// As a share of the plot's height. A lower bar would not show.
const LOWEST_BAR: f64 = 0.012;

pub(crate) type Point = (f64, f64);
type Segment = (Point, Point);

#[derive(Template)]
#[template(path = "chart.html")]
pub(crate) struct Chart {
    x: Axis,
    y: Axis,
    pub(crate) bars: Vec<Bar>,
    /// The parts of a curve.
    pub(crate) segments: Vec<Segment>,
    /// Fainter lines, for intervals.
    pub(crate) whiskers: Vec<Segment>,
    pub(crate) dots: Vec<Dot>,
    /// Labelled vertical rules.
    pub(crate) markers: Vec<(f64, String)>,
}

pub(crate) struct Bar {
    pub(crate) from: f64,
    pub(crate) to: f64,
    pub(crate) height: f64,
    pub(crate) label: String,
}

pub(crate) struct Dot {
    pub(crate) at: Point,
    pub(crate) label: String,
}

impl Chart {
    pub(crate) fn new(x: Axis, y: Axis) -> Self {
        let (bars, segments, whiskers, dots, markers) = Default::default();
        Self { x, y, bars, segments, whiskers, dots, markers }
    }

    /// Joins neighbouring points. A missing point leaves a gap.
    pub(crate) fn join(&mut self, points: &[Option<Point>]) {
        self.segments.extend(points.windows(2).filter_map(|ends| ends[0].zip(ends[1])));
    }

    /// Each kind of line with its CSS class, the lowest layer first.
    fn lines(&self) -> [(&str, &[Segment]); 2] {
        [("whisker", &self.whiskers), ("curve", &self.segments)]
    }

    fn left(&self, x: &f64) -> String {
        percentage(self.x.share(*x))
    }

    fn top(&self, y: &f64) -> String {
        percentage(1.0 - self.y.share(*y))
    }

    fn width(&self, bar: &Bar) -> String {
        percentage(self.x.share(bar.to) - self.x.share(bar.from))
    }

    fn height(&self, bar: &Bar) -> String {
        percentage(self.bar_share(bar))
    }

    fn bar_top(&self, bar: &Bar) -> String {
        percentage(1.0 - self.bar_share(bar))
    }

    fn bar_share(&self, bar: &Bar) -> f64 {
        self.y.share(bar.height).max(LOWEST_BAR)
    }
}

/// A share from 0 to 1 as an SVG length.
pub(crate) fn percentage(share: f64) -> String {
    format!("{}%", plain(100.0 * share))
}

pub(crate) struct Axis {
    title: &'static str,
    low: f64,
    high: f64,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// An axis with round ticks, at least `finest` apart, that takes in all `values`.
    pub(crate) fn linear(
        title: &'static str,
        values: impl IntoIterator<Item = f64>,
        finest: f64,
        label: fn(f64) -> String,
    ) -> Self {
        let (least, most) = extent(values).unwrap_or_default();
        let step = round_step(((most - least) / MOST_TICKS as f64).max(finest));
        let first = (least / step).floor();
        let steps = ((most / step).ceil() - first).max(1.0);
        let ticks = (0..=steps as usize).map(|tick| (first + tick as f64) * step);
        let ticks = ticks.map(|value| (value, label(value))).collect();
        Self { title, low: first * step, high: (first + steps) * step, ticks }
    }

    /// An axis that takes in all of `ticks`, and shows as many as fit, always with the last.
    pub(crate) fn through(title: &'static str, mut ticks: Vec<(f64, String)>) -> Self {
        let (least, most) = extent(ticks.iter().map(|tick| tick.0)).unwrap_or_default();
        let room = (most - least) / MOST_TICKS as f64;
        ticks.sort_by(|a, b| b.0.total_cmp(&a.0));
        ticks.dedup_by(|next, shown| shown.0 - next.0 < room);
        let margin = if room > 0.0 { room / 4.0 } else { 1.0 };
        Self { title, low: least - margin, high: most + margin, ticks }
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

/// The least and the greatest of the finite `values`.
pub(crate) fn extent(values: impl IntoIterator<Item = f64>) -> Option<(f64, f64)> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// The first of 0.01, 0.02, 0.05, 0.1, 0.2, … that is at least `least`.
pub(crate) fn round_step(least: f64) -> f64 {
    let decades = std::iter::successors(Some(1.0), |decade| Some(decade * 10.0));
    let mut steps = decades.flat_map(|decade| [1.0, 2.0, 5.0].map(|digit| digit * decade / 100.0));
    steps.find(|step| *step >= least).unwrap_or(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|(_, label)| label.as_str()).collect()
    }

    #[test]
    fn round_ticks_take_in_every_value() {
        let axis = Axis::linear("", [-7.0, 83.0, f64::NAN], 1.0, plain);
        assert_eq!(labels(&axis), ["-20", "0", "20", "40", "60", "80", "100"]);
        assert_eq!(labels(&Axis::linear("", [5.0], 1.0, plain)), ["5", "6"]);
    }

    #[test]
    fn crowded_ticks_give_way_to_the_last() {
        let ticks = [0.0, 6.0, 11.5, 12.0].map(|tick| (tick, plain(tick)));
        assert_eq!(labels(&Axis::through("", ticks.into())), ["12", "6", "0"]);
    }
}
