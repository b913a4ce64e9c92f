//! Tiles, which show one headline figure each, between a label and a remark.

use askama::Template;
use mbi_stats::{Slope, Verdict};

use crate::format::{figure, range};

/// A headline figure.
#[derive(Template)]
#[template(path = "tile.html")]
pub(crate) struct Tile {
    label: &'static str,
    figure: String,
    remark: String,
}

impl Tile {
    pub(crate) fn new(label: &'static str, figure: String, remark: impl Into<String>) -> Self {
        Self { label, figure, remark: remark.into() }
    }

    /// Returns the tile for the rise in White's score per pawn, with its interval.
    pub(crate) fn slope(fit: Slope) -> Self {
        let points = |slope: f64| format!("{slope:+.1}");
        let interval = range(fit.slope_low.zip(fit.slope_high), points);
        let remark = format!("percentage points of score per 100 cp; 95% interval {interval}");
        Self::new("Slope", figure(fit.slope, points), remark)
    }

    /// Returns the tile for the verdict of a test. `scope` says what the verdict applies to.
    pub(crate) fn verdict(verdict: Option<Verdict>, scope: &str) -> Self {
        let word = verdict.map_or("undefined".into(), |verdict| verdict.to_string());
        Self::new("Verdict", word, scope)
    }
}
