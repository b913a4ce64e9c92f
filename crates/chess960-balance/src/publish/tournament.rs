//! An event: a fixed list of candidates, from which each round is drawn with a seed of its own.

mod file;

use std::{collections::BTreeSet, path::Path};

use mbi_import::ReadOptions;
use mbi_positions::Pair;
use serde::{Deserialize, Serialize};

use crate::base::error::{Result, refusal};
use crate::publish::handout::{Handout, Round};
use crate::publish::overwrite::is_event_file;
use crate::results::draw::{DrawList, list_hash, lot};
use crate::results::table::read_pairs;
use crate::run::Run;

const FORMAT_VERSION: u32 = 1;
/// What a sheet has room for.
const MAX_NAME_CHARS: usize = 200;
const MAX_SEED_CHARS: usize = 1000;

/// A chess event, as its file holds it. The file is all that a check needs.
///
/// Each round takes the lowest lot, by the rule of [`DrawList`], among the starts not yet drawn. So no
/// round can be foreseen from those before it.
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
    planned_rounds: usize,
    list_hash: String,
    rounds: Vec<StoredRound>,
    /// Where the values come from.
    source: String,
    /// Their names, in order of number.
    candidates: Vec<String>,
    /// In the order of `candidates`. They are only for sheets, and no check looks at them.
    eval_cp: Vec<Option<i32>>,
    mbi: Vec<Option<u8>>,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct StoredRound {
    round: usize,
    seed: String,
    start: String,
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

fn check_length(text: &str, flag: &str, most: usize) -> Result<()> {
    match text.chars().count() {
        length if length > most => Err(refusal::text_too_long(flag, most)),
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
        let all = list.candidates();
        check_length(name, "--name", MAX_NAME_CHARS)?;
        if let Some(reason) = &list.why_empty {
            return Err(refusal::event_without_candidates(reason));
        }
        if !(1..=all.len()).contains(&rounds) {
            return Err(refusal::rounds_out_of_range(rounds, all.len()));
        }
        let event = Self {
            event_format: FORMAT_VERSION,
            name: name.into(),
            planned_rounds: rounds,
            list_hash: list.hash(),
            rounds: Vec::new(),
            source: source.into(),
            candidates: all.iter().map(|candidate| candidate.name.clone()).collect(),
            eval_cp: all.iter().map(|candidate| candidate.eval_cp).collect(),
            mbi: all.iter().map(|candidate| candidate.mbi).collect(),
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
        file::read(file.as_ref())
    }

    /// Draws the next round and stores it. A seed that has been used gives its round again, and
    /// draws nothing.
    ///
    /// # Errors
    ///
    /// Fails if the seed is empty or too long, if the file cannot be read or written, if the event
    /// fails its check, or if every round is drawn.
    pub fn draw(file: impl AsRef<Path>, seed: &str) -> Result<(Self, Round)> {
        if seed.trim().is_empty() {
            return Err(refusal::empty_seed());
        }
        check_length(seed, "--seed", MAX_SEED_CHARS)?;
        let event = file::update(file.as_ref(), |event| event.add_round(seed))?;
        let round = event.rounds().into_iter().find(|round| round.seed == seed);
        Ok((event, round.expect("the seed has a round by now")))
    }

    /// The event's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many rounds it is to have.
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

    /// The rounds drawn so far, as the file states them.
    pub fn rounds(&self) -> Vec<Round> {
        let shown = |StoredRound { round, seed, start, .. }: &StoredRound| {
            let place = self.candidates.iter().position(|name| name == start);
            let (eval_cp, mbi) = (
                place.and_then(|at| *self.eval_cp.get(at)?),
                place.and_then(|at| *self.mbi.get(at)?),
            );
            Some(Round::new(*round, seed, start, Pair::from_name(start)?, (eval_cp, mbi)))
        };
        self.rounds.iter().filter_map(shown).collect()
    }

    /// Whatever does not fit, in words: the list, a seed or a start. A sound event has nothing.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        let starts: Option<Vec<Pair>> =
            self.candidates.iter().map(|name| Pair::from_name(name)).collect();
        if !starts.is_some_and(|starts| starts.is_sorted_by(|one, next| one < next)) {
            faults.push("the candidates are not a list of different starts in order".into());
        }
        let hash = list_hash(self.candidates.iter().map(String::as_str));
        if hash != self.list_hash {
            faults.push(format!("the candidates have the hash {hash}, and not the one stated"));
        }
        let mut seeds = BTreeSet::new();
        for (earlier, StoredRound { round, seed, start, .. }) in self.rounds.iter().enumerate() {
            let number = earlier + 1;
            if *round != number || number > self.planned_rounds {
                faults.push(format!("round {round} stands where no such round is planned"));
            }
            if seed.trim().is_empty() || !seeds.insert(seed) {
                faults.push(format!("round {number} has no seed of its own"));
            }
            match self.lowest_lot(seed, earlier) {
                Some(due) if due == start => {}
                due => faults.push(format!(
                    "the seed of round {number} gives {}, not {}",
                    due.map_or("no start", |name| name).escape_debug(),
                    start.escape_debug()
                )),
            }
        }
        faults
    }

    /// The rounds as sheets or PGN. An event with a fault is refused.
    ///
    /// # Errors
    ///
    /// Fails if the event has any of the [faults](Tournament::faults).
    pub fn handout(&self) -> Result<Handout> {
        self.refuse_faults()?;
        Ok(Handout::new(&self.list_hash, self.rounds()).name(&self.name).source(&self.source))
    }

    fn refuse_faults(&self) -> Result<()> {
        self.faults().first().map_or(Ok(()), |fault| Err(refusal::event_faulty(fault)))
    }

    /// The name that `seed` draws after so many `earlier` rounds.
    fn lowest_lot(&self, seed: &str, earlier: usize) -> Option<&String> {
        let drawn = BTreeSet::from_iter(self.rounds[..earlier].iter().map(|round| &round.start));
        self.candidates
            .iter()
            .filter(|name| !drawn.contains(name))
            .min_by_key(|name| lot(seed, name))
    }

    fn add_round(&mut self, seed: &str) -> Result<()> {
        self.refuse_faults()?;
        if self.rounds.iter().any(|round| round.seed == seed) {
            return Ok(());
        }
        let drawn = self.rounds.len();
        let start = self.lowest_lot(seed, drawn).filter(|_| drawn < self.planned_rounds).cloned();
        let start = start.ok_or_else(|| refusal::event_over(drawn))?;
        self.rounds.push(StoredRound {
            round: drawn + 1,
            seed: seed.into(),
            start,
            unknown: Default::default(),
        });
        Ok(())
    }
}

impl Run {
    /// The starts that a file names, to leave them out of this run's draws: those of a table or an
    /// EPD book, of the games of a PGN file, or of the rounds that an event has drawn.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, can be read in two ways, or has a row that names no start.
    pub fn starts_named_in(
        &self,
        file: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<Vec<Pair>> {
        let file = file.as_ref();
        if is_event_file(file) {
            return Ok(Tournament::open(file)?.rounds().iter().map(|round| round.pair).collect());
        }
        if self.has_pairs() {
            return read_pairs(file, options);
        }
        Ok(mbi_import::read_positions_among(file, options)?.into_iter().map(Pair::from).collect())
    }
}
