//! One value, index and range for each start from several searches.
//!
//! Each source is taken to be the same unknown value plus an error of its own. How much of a source
//! is error then follows from how well it correlates with independent searches, the witnesses.

mod agreement;
mod vetting;

use agreement::{Scale, Shared, Trust, error_inflation, reversed};
pub use vetting::Doubt;
use vetting::{Source, most_doubtful, remove_wild_cells};

use crate::{RankBy, balance_index};

/// Holds four fifths of a normal distribution, in standard deviations to each side.
const FOUR_IN_FIVE: f64 = 1.281_551_565_544_600_4;
/// The share of a search's error, as a variance, that a deeper one is taken to keep. In our own
/// searches eight times the nodes kept 0.46, which makes this for four times.
const DEEPER_ERROR: f64 = 0.6;

/// A source may lack this many starts, such as those with a mate score. One that lacks more may
/// have been picked by its values, and then nothing tells its scale or its error.
const MOST_MISSING: usize = 10;
/// The errors of independent sources can seem this much larger together by chance.
const CHANCE_INFLATION: f64 = 1.15;

/// Ranges that are wider on average would hold nearly any index, and so say nothing.
const WIDEST_RANGES: usize = 90;

/// What several sources say together.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Combined {
    /// Each source's weight. They add up to 1.
    pub weights: Vec<f64>,
    /// For each start, what its sources say, if any has a value for it.
    pub starts: Vec<Option<Agreed>>,
    /// The place of the source whose scale the values have.
    pub scale_source: usize,
    /// The cells that were left out for being far from all others, as places of source and start.
    pub wild_cells: Vec<(usize, usize)>,
    /// The sources that were left out, and why. Their weight is 0.
    pub left_out: Vec<(usize, Doubt)>,
}

/// What the sources say of one start.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Agreed {
    /// Their weighted mean on the scale of [one source](Combined::scale_source), to a tenth.
    pub value: f64,
    /// That value ranked as [`balance_index`] does, from 0 to 100.
    pub index: u8,
    /// The low end of the range that should hold a deeper search's index four times in five.
    pub low: u8,
    /// Its high end. The range always holds `index`.
    pub high: u8,
}

/// Why sources give no consensus. A number is a source's place, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CombineError {
    /// There are not two.
    #[error("a consensus takes at least two sources")]
    TooFewSources,
    /// It shares fewer than three starts with the source of the scale, or either is constant on those.
    #[error("source {0} cannot be put on the scale of the others")]
    NoScale(usize),
    /// It rises where the others fall, by more than chance explains.
    #[error("source {0} runs against the others")]
    Reversed(usize),
    /// It has to be left out, and then only one source remains.
    #[error("source {0} has to be left out, and only one other remains")]
    OneLeft(usize, Doubt),
    /// They agree so little with the witnesses that the ranges would span nearly the whole scale.
    #[error("the sources say too little")]
    TooWeak,
}

/// Combines sources, each of which lists a value or none for the same starts in the same order.
///
/// The scale comes from the first source that is kept. That one must be in centipawns, and the others
/// may have any scale. The ranges are for a deeper search of its kind.
///
/// The `witnesses` are searches whose errors are independent of each other. Without any, the sources
/// are taken to be so, and witness for each other.
///
/// ```
/// use mbi_stats::{RankBy, combine};
///
/// let centipawns = [10.0, 20.0, 40.0, 30.0].map(Some).to_vec();
/// let pawns = [0.1, 0.2, 0.3, 0.4].map(Some).to_vec();
/// let combined = combine(&[centipawns, pawns], &[], RankBy::Distance)?;
/// assert_eq!(combined.weights, [0.5, 0.5]);
/// assert_eq!(combined.starts[3].map(|start| start.value), Some(35.0));
/// # Ok::<(), mbi_stats::CombineError>(())
/// ```
pub fn combine(
    sources: &[Source],
    witnesses: &[Source],
    rank_by: RankBy,
) -> Result<Combined, CombineError> {
    let length = sources.iter().map(Vec::len).max().unwrap_or(0);
    let is_whole =
        |place: &usize| sources[*place].iter().flatten().count() + MOST_MISSING >= length;
    let (mut places, partial): (Vec<usize>, _) = (0..sources.len()).partition(is_whole);
    let mut left_out = Vec::from_iter(partial.into_iter().map(|place| (place, Doubt::Partial)));
    if places.len() < 2 {
        let cause = left_out.first().map(|(place, doubt)| CombineError::OneLeft(*place, *doubt));
        return Err(cause.unwrap_or(CombineError::TooFewSources));
    }
    let mut kept = Vec::from_iter(places.iter().map(|place| sources[*place].clone()));
    let wild_cells = remove_wild_cells(&mut kept).into_iter();
    let wild_cells = wild_cells.map(|(at, start)| (places[at], start)).collect();
    if let Some(at) = reversed(&kept) {
        return Err(CombineError::Reversed(places[at]));
    }
    while let Some((at, doubt)) = most_doubtful(&kept) {
        if kept.len() == 2 {
            return Err(CombineError::OneLeft(places[at], doubt));
        }
        kept.remove(at);
        left_out.push((places.remove(at), doubt));
    }

    let scaled = on_scale_of(&kept[0], &kept).map_err(|at| CombineError::NoScale(places[at]))?;
    let scale = Scale::of(kept[0].iter().flatten().copied());
    let has_witnesses = !witnesses.is_empty();
    let witnesses = if has_witnesses { witnesses } else { &scaled };
    let trust = Vec::from_iter(scaled.iter().map(|source| Trust::of(source, witnesses)));
    // The best source may be a mean of many searches, which no one deeper search would match.
    let to_deepen = trust[0].reliability;
    let inflation = Some(error_inflation(&scaled, &trust)).filter(|it| *it > CHANCE_INFLATION);

    let estimates = Vec::from_iter((0..length).map(|start| {
        let known = scaled
            .iter()
            .zip(&trust)
            .filter_map(|(source, trust)| Some((scale.deviations((*source.get(start)?)?), *trust)));
        Estimate::of(&Vec::from_iter(known), to_deepen, inflation.unwrap_or(1.0), scale)
    }));
    let total: f64 = trust.iter().map(|trust| trust.weight()).sum();
    let mut weights = vec![0.0; sources.len()];
    places.iter().zip(&trust).for_each(|(place, trust)| weights[*place] = trust.weight() / total);
    let (starts, scale_source) = (rank(&estimates, scale, rank_by), places[0]);
    let widths = starts.iter().flatten().map(|start| usize::from(start.high - start.low));
    if has_witnesses && widths.sum::<usize>() > WIDEST_RANGES * length {
        return Err(CombineError::TooWeak);
    }
    Ok(Combined { weights, starts, scale_source, wild_cells, left_out })
}

/// Each source, shifted and stretched to match `model` on the starts that the two share. The error
/// is the place of the last source that cannot be.
fn on_scale_of(model: &Source, sources: &[Source]) -> Result<Vec<Source>, usize> {
    let mut scaled = Vec::new();
    for (place, source) in sources.iter().enumerate().rev() {
        let shared = Shared::of(model, source).ok_or(place)?;
        let rescale = |value: f64| shared.left.value_at(shared.right.deviations(value));
        scaled.insert(0, Vec::from_iter(source.iter().map(|value| value.map(rescale))));
    }
    Ok(scaled)
}

/// One start, on the common scale.
#[derive(Clone, Copy)]
struct Estimate {
    tenths: i32,
    /// The ends between which a deeper search's value should lie.
    deeper: [f64; 2],
}

impl Estimate {
    /// `known` holds each source's value in standard deviations from the mean. Sources that share
    /// their errors know less together than apart, by the factor `inflation`. `reliability` is that
    /// of the search which a deeper one is to improve on.
    fn of(known: &[(f64, Trust)], reliability: f64, inflation: f64, scale: Scale) -> Option<Self> {
        if known.is_empty() {
            return None;
        }
        let weighted: f64 = known.iter().map(|(value, trust)| value * trust.weight()).sum();
        let weights: f64 = known.iter().map(|(_, trust)| trust.weight()).sum();
        let precision =
            1.0 + known.iter().map(|(_, trust)| trust.precision()).sum::<f64>() / inflation;

        // A start that looks extreme is partly so by error, so a deeper search will be less so.
        let own_error = DEEPER_ERROR * (1.0 - reliability);
        let expected = (1.0 - own_error).sqrt() * weighted / inflation / precision;
        let margin = FOUR_IN_FIVE * ((1.0 - own_error) / precision + own_error).sqrt();
        Some(Self {
            tenths: (10.0 * scale.value_at(weighted / weights)).round() as i32,
            deeper: [expected - margin, expected + margin].map(|end| scale.value_at(end)),
        })
    }

    fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }
}

fn rank(estimates: &[Option<Estimate>], scale: Scale, rank_by: RankBy) -> Vec<Option<Agreed>> {
    let is_signed = rank_by == RankBy::Signed;
    let edge = |value: f64| if is_signed { value } else { value.abs() };
    // Means lie closer together than one search's values, so they are spread to stand for those.
    let means = estimates.iter().flatten().map(|estimate| estimate.value());
    let own_scale = Scale::of(means.clone());
    let edges = Vec::from_iter(means.map(|mean| edge(scale.value_at(own_scale.deviations(mean)))));
    let index_of = |own: f64| {
        let less_balanced = edges.iter().filter(|other| **other > own).count();
        (100.0 * less_balanced as f64 / edges.len() as f64).round() as u8
    };

    let tenths = Vec::from_iter(estimates.iter().flatten().map(|estimate| estimate.tenths));
    let mut placings = balance_index(&tenths, rank_by).into_iter();
    let agreed = |estimate: &Option<Estimate>| {
        let (estimate, index) = ((*estimate)?, placings.next()?.mbi?);
        let [lowest, highest] = estimate.deeper;
        let nearest = if is_signed { lowest } else { lowest.max(-highest).max(0.0) };
        let low = index_of(edge(lowest).max(edge(highest))).min(index);
        let high = if own_scale.deviation > 0.0 { index_of(nearest).max(index) } else { 100 };
        Some(Agreed { value: estimate.value(), index, low, high })
    };
    estimates.iter().map(agreed).collect()
}
