//! An event: a fixed list of candidates, from which each round is drawn with a seed of its own.

mod check;
mod corrections;
mod file;
mod next_draw;

use std::{collections::BTreeSet, path::Path};

use mbi_import::{ReadOptions, StartList};
use mbi_positions::Pair;
use mbi_report::counted;
use serde::{Deserialize, Serialize};

pub use self::corrections::{Extension, VoidDraw};
pub use self::next_draw::NextDraw;
use crate::base::entry::Entry;
use crate::base::error::{Result, refusal, refuse};
use crate::publish::handout::{Handout, Round};
use crate::publish::overwrite::is_event_file;
use crate::results::draw::{Candidate, DrawList, lot};
use crate::results::values::Values;

/// The format that is written. Every earlier one is read.
const EVENT_FORMAT: u32 = 3;
/// This is what a sheet has room for.
const MAX_NAME_CHARS: usize = 200;

/// A chess event, as its file holds it. The file is all that a check needs.
///
/// Each round takes the lowest lot, by the rule of [`DrawList`], among the starts not yet drawn. So no
/// round can be foreseen from those before it. A mistake is mended by [`Tournament::void`] or
/// [`Tournament::extend`], which add to the record and erase nothing.
///
/// ```
/// use chess960_balance::{Filter, Run, Tournament};
///
/// # let scratch = tempfile::tempdir()?;
/// # let file = scratch.path().join("open.json");
/// let list = Run::builtin()?.draw_list(&Filter::new().min_mbi(50))?;
/// Tournament::create(&file, "Club open", 9, &list, "the built-in data")?;
/// let (event, round) = Tournament::draw(&file, "Lottery of 2 May: 4 8 15")?;
/// println!("Round {} is played from {}", round.round, round.setup);
/// assert!(event.faults().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[doc(alias = "event")]
pub struct Tournament {
    event_format: u32,
    name: String,
    /// Added rounds are counted in.
    planned_rounds: usize,
    list_hash: String,
    /// Every draw in the order in which it was made, the void ones too.
    rounds: Vec<Draw>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extensions: Vec<Extension>,
    /// Where the values come from.
    source: String,
    /// The table that the list is from, with its credit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    credit: Option<String>,
    /// Their names, in order of number.
    candidates: Vec<String>,
    /// In the order of `candidates`. They are only for sheets, and no check looks at them.
    eval_cp: Vec<Option<i32>>,
    mbi: Vec<Option<u8>>,
    /// Only an event whose values have a consensus has these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    consensus: Vec<Option<u8>>,
    /// Only an event among estimates has these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    estimate_cp: Vec<Option<i32>>,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Draw {
    round: usize,
    seed: String,
    start: String,
    /// Why the draw was set aside, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    void: Option<String>,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

fn check_length(text: &str, flag: &str, most: usize) -> Result<()> {
    match text.chars().count() {
        length if length > most => Err(refusal!(
            InvalidSetting,
            "this text is too long for a sheet: give a {flag} of at most {most} characters"
        )),
        _ => Ok(()),
    }
}

impl Tournament {
    /// Writes a new event of `rounds` rounds among the starts of `list`. `source` says where their
    /// values come from. It never replaces a file.
    ///
    /// # Errors
    ///
    /// Fails if the file exists or cannot be written, if the name is too long, or if there are no
    /// rounds or more rounds than candidates.
    pub fn create(
        file: impl AsRef<Path>,
        name: &str,
        rounds: usize,
        list: &DrawList,
        source: &str,
    ) -> Result<Self> {
        let all = Vec::from_iter(list.candidates());
        check_length(name, "--name", MAX_NAME_CHARS)?;
        if !(1..=all.len()).contains(&rounds) {
            refuse!(
                InvalidSetting,
                "an event cannot have {rounds} rounds from {}: change --rounds, or \
                 loosen the filters",
                counted(all.len(), "candidate")
            );
        }
        let has_consensus = all.iter().any(|candidate| candidate.consensus.is_some());
        let has_estimates = all.iter().any(|candidate| candidate.estimate_cp.is_some());
        let event = Self {
            event_format: EVENT_FORMAT,
            name: name.into(),
            planned_rounds: rounds,
            list_hash: list.hash(),
            rounds: Vec::new(),
            extensions: Vec::new(),
            source: source.into(),
            credit: list.provenance().credit.clone(),
            candidates: all.iter().map(|candidate| candidate.name.clone()).collect(),
            eval_cp: all.iter().map(|candidate| candidate.eval_cp).collect(),
            mbi: all.iter().map(|candidate| candidate.mbi).collect(),
            consensus: all.iter().filter(|_| has_consensus).map(|one| one.consensus).collect(),
            estimate_cp: all.iter().filter(|_| has_estimates).map(|one| one.estimate_cp).collect(),
            unknown: Default::default(),
        };
        file::create(file.as_ref(), &event).map(|()| event)
    }

    /// Reads an event file, without checking it. See [`Tournament::faults`].
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, is no event, or is from a later release.
    pub fn open(file: impl AsRef<Path>) -> Result<Self> {
        file::open(file.as_ref())
    }

    /// Draws the next round and stores it. A seed that has been used gives its round again, and
    /// draws nothing. [`NextDraw`] can also make sure of the round.
    ///
    /// # Errors
    ///
    /// Fails as [`NextDraw::draw`] does.
    pub fn draw(file: impl AsRef<Path>, seed: &str) -> Result<(Self, Round)> {
        NextDraw::new(seed).draw(file)
    }

    /// The event's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many rounds it is to have, with those that were added.
    pub fn planned_rounds(&self) -> usize {
        self.planned_rounds
    }

    /// The hash of its candidates, as the file states it.
    pub fn list_hash(&self) -> &str {
        &self.list_hash
    }

    /// How many candidates it has.
    pub fn candidates(&self) -> usize {
        self.candidates.len()
    }

    /// The rounds that are drawn and not void, in order of number, as the file states them.
    pub fn rounds(&self) -> Vec<Round> {
        let shown = |Draw { round, seed, start, .. }: &Draw| {
            let mut entry = Entry::new(Pair::from_name(start)?, None, None);
            if let Some(at) = self.candidates.iter().position(|name| name == start) {
                let estimate = self.estimate_cp.get(at).copied().flatten();
                entry.is_estimate = estimate.is_some();
                entry.cp = estimate.or(self.eval_cp.get(at).copied().flatten());
                [entry.mbi, entry.consensus] =
                    [&self.mbi, &self.consensus].map(|all| *all.get(at)?);
            }
            Some(Round::new(*round, seed, Candidate::new(&(start.clone(), entry))))
        };
        let mut rounds = Vec::from_iter(self.standing().filter_map(shown));
        rounds.sort_by_key(|round| round.round);
        rounds
    }

    /// The first round that is not drawn or is void, unless there is none.
    pub fn round_due(&self) -> Option<usize> {
        let drawn = BTreeSet::from_iter(self.standing().map(|draw| draw.round));
        (1..=self.planned_rounds).find(|round| !drawn.contains(round))
    }

    /// The rounds that stand, as sheets or PGN. The sheets name the corrections.
    ///
    /// # Errors
    ///
    /// Fails if the event has any of the [faults](Tournament::faults).
    pub fn handout(&self) -> Result<Handout> {
        self.refuse_faults()?;
        let (name, list_hash) = (self.name.clone(), self.list_hash.clone());
        // Anyone can edit the values in the file, so a sheet must not vouch for them.
        let source = format!(
            "as the event file has them{}{}",
            if self.source.is_empty() { "" } else { ", from " },
            self.source
        );
        let (rounds, corrections) = (self.rounds(), self.corrections());
        let credit = self.credit.clone();
        Ok(Handout { name, source, credit, list_hash, rounds, corrections, ..Handout::default() })
    }

    fn standing(&self) -> impl Iterator<Item = &Draw> {
        self.rounds.iter().filter(|draw| draw.void.is_none())
    }

    /// The name that `seed` draws after so many `earlier` draws.
    fn lowest_lot(&self, seed: &str, earlier: usize) -> Option<&String> {
        let drawn = BTreeSet::from_iter(self.rounds[..earlier].iter().map(|draw| &draw.start));
        self.candidates
            .iter()
            .filter(|name| !drawn.contains(name))
            .min_by_key(|name| lot(seed, name))
    }
}

impl Values {
    /// The starts that a file names, to leave them out of a draw: those of a table or an
    /// EPD book, of the games of a PGN file, or of an event's draws, the void ones too.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, can be read in two ways, names no start of these values'
    /// kind, or has a row that may name one and cannot be used.
    pub fn starts_named_in(
        &self,
        file: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<StartList> {
        let file = file.as_ref();
        if !is_event_file(file) {
            let read = if self.has_pairs() { StartList::of_pairs } else { StartList::of_positions };
            return Ok(read(file, options)?);
        }
        let (event, mut list) = (Tournament::open(file)?, StartList::default());
        event.refuse_faults()?;
        for start in event.rounds.iter().filter_map(|draw| Pair::from_name(&draw.start)) {
            match self.has_pairs() || start.symmetric().is_some() {
                true => list.starts.push(start),
                false => {
                    list.notes.push(format!("{}: the pair {start} is not used", file.display()))
                }
            }
        }
        if list.starts.is_empty() {
            refuse!(
                Import,
                "the event {} has drawn no start to leave out: name another file",
                file.display()
            );
        }
        Ok(list)
    }
}
