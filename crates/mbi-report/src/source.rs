//! Where each part of a report comes from. Every credit on a page is built from these sources.

/// A kind of data in a report that has a source of its own. It is unrelated to the data files that
/// are named `part-NN.js`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The value of each start or pair, and the figures that are derived from the values.
    Values,
    /// The consensus.
    Consensus,
    /// The rated first moves and replies.
    Moves,
    /// The self-play games and the play-outs.
    Games,
    /// The estimates of pairs, and the built-in searches that are shown in place of the report's
    /// own.
    Estimates,
}

impl Part {
    pub(crate) const ALL: &[Self] =
        &[Self::Values, Self::Consensus, Self::Moves, Self::Games, Self::Estimates];

    fn name(self) -> &'static str {
        match self {
            Self::Values => "the values",
            Self::Consensus => "the consensus",
            Self::Moves => "the moves",
            Self::Games => "the engine's games",
            Self::Estimates => "the estimates",
        }
    }
}

/// The source of one part.
#[derive(Debug, Clone)]
pub struct Source {
    /// The part.
    pub part: Part,
    /// Where the part comes from, in words that follow "from", such as `the table starts.csv`.
    pub origin: String,
    /// A sentence on that origin for a citation, such as its licence. It may be empty.
    pub remark: String,
}

/// The sources of all the parts that a report has.
#[derive(Debug, Clone, Default)]
pub struct Sources {
    /// The source of each part.
    pub parts: Vec<Source>,
    /// A paragraph that credits the author of the published method.
    pub method_credit: String,
}

impl Sources {
    /// Returns sentences that say where `parts` come from. Parts that the report lacks are left
    /// out.
    pub(crate) fn describe(&self, parts: &[Part]) -> String {
        let sentences: Vec<_> =
            self.group_by_origin(parts).iter().map(|group| origin_sentence(group)).collect();
        sentences.join(" ")
    }

    /// Returns the full credit for `parts`: where they come from, each origin's remark, and the
    /// credit for the method.
    pub(crate) fn credit_for(&self, parts: &[Part]) -> String {
        let mut sentences = Vec::new();
        for group in self.group_by_origin(parts) {
            sentences.push(origin_sentence(&group));
            sentences.push(group[0].remark.clone());
        }
        sentences.push(self.method_credit.clone());
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }

    /// Groups the sources of `parts` by their origin. No group is empty.
    fn group_by_origin(&self, parts: &[Part]) -> Vec<Vec<&Source>> {
        let mut groups: Vec<Vec<&Source>> = Vec::new();
        for source in self.parts.iter().filter(|source| parts.contains(&source.part)) {
            match groups.iter_mut().find(|group| group[0].origin == source.origin) {
                Some(group) => group.push(source),
                None => groups.push(vec![source]),
            }
        }
        groups
    }
}

/// Returns a sentence such as `The values and the moves are from …` for sources of one origin.
fn origin_sentence(group: &[&Source]) -> String {
    let names: Vec<_> = group.iter().map(|source| source.part.name()).collect();
    let subject = match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    };
    let is_singular = group.len() == 1 && group[0].part == Part::Consensus;
    let verb = if is_singular { "is" } else { "are" };
    format!("{} {verb} from {}.", subject.replacen("the", "The", 1), group[0].origin)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_of_one_origin_share_a_sentence_and_only_those_asked_for_are_named() {
        let source =
            |part, origin: &str| Source { part, origin: origin.into(), remark: String::new() };
        let parts = vec![
            source(Part::Values, "a run"),
            source(Part::Consensus, "a file"),
            source(Part::Moves, "a run"),
        ];
        let sources = Sources { parts, ..Sources::default() };
        assert_eq!(
            sources.describe(Part::ALL),
            "The values and the moves are from a run. The consensus is from a file."
        );
        assert_eq!(sources.describe(&[Part::Moves, Part::Games]), "The moves are from a run.");
    }
}
