//! Where each part of a report comes from. Every credit on a page is made from this.

/// A part of a report that has a source of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The value of each start or pair, and what follows from those.
    Values,
    /// The consensus.
    Consensus,
    /// The rated first moves and replies.
    Moves,
    /// The self-play games and the play-outs.
    Games,
    /// The estimates of pairs, and the searches that stand in for pairs which the values lack.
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
    /// Words that follow "from", such as `the table starts.csv`.
    pub origin: String,
    /// A sentence on that origin for a citation, such as its licence. It may be empty.
    pub remark: String,
}

/// The sources of all the parts that a report has.
#[derive(Debug, Clone, Default)]
pub struct Sources {
    /// One for each part.
    pub parts: Vec<Source>,
    /// A paragraph that credits the method's author.
    pub method_credit: String,
}

impl Sources {
    /// Sentences that say where these parts come from, as far as the report has them.
    pub(crate) fn of(&self, parts: &[Part]) -> String {
        Vec::from_iter(self.by_origin(parts).iter().map(|group| sentence_on(group))).join(" ")
    }

    /// The same with each origin's remark, and with the credit for the method.
    pub(crate) fn credit_for(&self, parts: &[Part]) -> String {
        let mut sentences = Vec::new();
        for group in self.by_origin(parts) {
            sentences.extend([sentence_on(&group), group[0].remark.clone()]);
        }
        sentences.push(self.method_credit.clone());
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    }

    fn by_origin(&self, parts: &[Part]) -> Vec<Vec<&Source>> {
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

/// `The values and the moves are from …`, for sources that have one origin.
fn sentence_on(group: &[&Source]) -> String {
    let names = Vec::from_iter(group.iter().map(|source| source.part.name()));
    let (subject, verb) = match &names[..] {
        [only] if group[0].part == Part::Consensus => (only.to_string(), "is"),
        [first @ .., last] if !first.is_empty() => {
            (format!("{} and {last}", first.join(", ")), "are")
        }
        _ => (names.concat(), "are"),
    };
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
            sources.of(Part::ALL),
            "The values and the moves are from a run. The consensus is from a file."
        );
        assert_eq!(sources.of(&[Part::Moves, Part::Games]), "The moves are from a run.");
    }
}
