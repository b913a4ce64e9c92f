//! A chess event whose draws are kept in a file.
//!
//! `mbi-events` has the rules of events. This module applies them to the file.

mod file;

use std::{ops::Deref, path::Path};

use mbi_events::{DrawRequest, EventRecord, Round};
use serde::Serialize;

use crate::base::error::Result;
use crate::publish::handout::Handout;
use crate::results::draw::DrawList;

/// A chess event whose starts are drawn round by round, and recorded in a file. Anyone who has that
/// file can check the draws.
///
/// Each round has a seed of its own, and draws by the rule of [`DrawList`] among the starts not yet
/// drawn. So no round can be foreseen from those before it. To correct a mistake, use
/// [`Tournament::void`] or [`Tournament::extend`], which add to the record and erase nothing.
///
/// The functions that change an event take the path of its file, and return the event as it is
/// afterwards. A `Tournament` dereferences to its [`EventRecord`].
///
/// ```
/// use chess960_balance::{Filter, Run, Tournament};
///
/// # let scratch = tempfile::tempdir()?;
/// # let file = scratch.path().join("open.json");
/// let list = Run::builtin()?.draw_list(&Filter::new().min_mbi(50))?;
/// Tournament::create(&file, "Club open", 9, &list, &list.source())?;
/// let (event, round) = Tournament::draw(&file, "Lottery of 2 May: 4 8 15")?;
/// println!("Round {} is played from {}", round.round, round.setup);
/// assert!(event.faults().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[doc(alias = "event")]
pub struct Tournament(EventRecord);

impl Deref for Tournament {
    type Target = EventRecord;

    fn deref(&self) -> &EventRecord {
        &self.0
    }
}

impl Tournament {
    /// Creates the file of a new event, which has `rounds` rounds among the starts of `list`. This
    /// never replaces a file.
    ///
    /// `source` says where the starts' values come from, as [`DrawList::source`] does.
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
        let candidates: Vec<_> = list.candidates().map(Into::into).collect();
        let event = EventRecord::new(name, rounds, &candidates)?
            .with_source(source.into(), list.provenance().credit());
        file::create(file.as_ref(), &event)?;
        Ok(Self(event))
    }

    /// Reads an event file, without checking it. See [`EventRecord::faults`].
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, is not an event file, or is from a later release.
    pub fn open(file: impl AsRef<Path>) -> Result<Self> {
        file::open(file.as_ref()).map(Self)
    }

    /// Draws the next round with `seed`, stores it, and returns the event with that round.
    ///
    /// If a round that is not void has the same seed, this returns that round and draws nothing.
    /// Use [`NextDraw`] to make sure of which round is drawn.
    ///
    /// # Errors
    ///
    /// Fails as [`NextDraw::draw`] does.
    pub fn draw(file: impl AsRef<Path>, seed: &str) -> Result<(Self, Round)> {
        NextDraw::new(seed).draw(file)
    }

    /// Declares the draw of `round` void, so that the round is drawn again with a new seed. The
    /// void draw stays in the record with `reason`, and its start cannot be drawn again.
    ///
    /// # Errors
    ///
    /// Fails if the reason is empty or too long, if the file cannot be read or written, if the
    /// event fails its check, if the round is not drawn, or if no candidate would be left for it.
    pub fn void(file: impl AsRef<Path>, round: usize, reason: &str) -> Result<Self> {
        let (event, ()) = file::update(file.as_ref(), |event| event.void(round, reason))?;
        Ok(Self(event))
    }

    /// Adds `rounds` further rounds. They are drawn from the same candidates, so the published hash
    /// of the list still holds.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read or written, if the event fails its check, or if `rounds` is
    /// zero or more than there are candidates to spare.
    pub fn extend(file: impl AsRef<Path>, rounds: usize) -> Result<Self> {
        let (event, ()) = file::update(file.as_ref(), |event| event.extend(rounds))?;
        Ok(Self(event))
    }

    /// Returns the drawn rounds that are not void, to be written as sheets, PGN or EPD. The sheets
    /// also list the event's corrections.
    ///
    /// # Errors
    ///
    /// Fails if the event has any of the [faults](EventRecord::faults).
    pub fn handout(&self) -> Result<Handout> {
        self.check()?;
        // Anyone can edit the values in the file, so a sheet must not vouch for them.
        let source = match self.source() {
            "" => "as the event file has them".into(),
            source => format!("as the event file has them, from {source}"),
        };
        Ok(Handout {
            name: self.name().into(),
            source,
            credit: self.credit().map(String::from),
            list_hash: self.list_hash().into(),
            rounds: self.rounds(),
            corrections: self.corrections(),
            ..Handout::default()
        })
    }
}

/// The draw of an event's next round, with safeguards against a retyped seed or a wrong round.
///
/// ```
/// use chess960_balance::{ErrorKind, Filter, Run, Tournament, draws::NextDraw};
///
/// # let scratch = tempfile::tempdir()?;
/// # let file = scratch.path().join("open.json");
/// Tournament::create(&file, "Club open", 5, &Run::builtin()?.draw_list(&Filter::new())?, "")?;
/// NextDraw::new("Lottery: 4 8 15").round(1).draw(&file)?;
/// let retyped = NextDraw::new("lottery:4 8 15").draw(&file);
/// assert_eq!(retyped.unwrap_err().kind(), ErrorKind::SeedUsed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct NextDraw(DrawRequest);

impl NextDraw {
    /// Returns a draw with this seed, which may be any text that nobody could know in advance.
    pub fn new(seed: &str) -> Self {
        Self(DrawRequest::new(seed))
    }

    /// Makes the draw fail unless `round` is the round that is due. This takes a number or an
    /// `Option`, and `None` accepts any round.
    pub fn round(self, round: impl Into<Option<usize>>) -> Self {
        Self(DrawRequest { round: round.into(), ..self.0 })
    }

    /// Sets whether to accept a seed that closely resembles a used one, or that has invisible
    /// characters.
    pub fn force(self, force: bool) -> Self {
        Self(DrawRequest { force, ..self.0 })
    }

    /// Draws the round, stores it in `file`, and returns the event with that round.
    ///
    /// If no round is named and a round that is not void has the same seed, this returns that round
    /// and draws nothing.
    ///
    /// # Errors
    ///
    /// Fails if the seed is empty, too long or already used, or has invisible characters. It also
    /// fails if the file cannot be read or written, if the event fails its check, if every round is
    /// drawn, or if another round is due.
    pub fn draw(&self, file: impl AsRef<Path>) -> Result<(Tournament, Round)> {
        let (event, round) = file::update(file.as_ref(), |event| event.draw(&self.0))?;
        Ok((Tournament(event), round))
    }
}
