//! An event and its file. The rules of events are in `mbi-events`.

mod file;

use std::{ops::Deref, path::Path};

use mbi_events::{DrawRequest, EventRecord, Round};
use serde::Serialize;

use crate::base::error::Result;
use crate::publish::handout::Handout;
use crate::results::draw::DrawList;

/// A chess event that is kept in a file. The file is all that a check needs.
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
    /// Writes a new event of `rounds` rounds among the starts of `list`. `source` says where their
    /// values come from, as [`DrawList::source`] does. It never replaces a file.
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
        let candidates = Vec::from_iter(list.candidates().map(Into::into));
        let event = EventRecord::new(name, rounds, &candidates)?
            .with_source(source.into(), list.provenance().credit());
        file::create(file.as_ref(), &event)?;
        Ok(Self(event))
    }

    /// Reads an event file, without checking it. See [`EventRecord::faults`].
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, is no event, or is from a later release.
    pub fn open(file: impl AsRef<Path>) -> Result<Self> {
        file::open(file.as_ref()).map(Self)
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

    /// Sets the draw of a round aside, so that this round is drawn anew.
    ///
    /// # Errors
    ///
    /// Fails if the reason is empty or too long, if the file cannot be read or written, if the event
    /// fails its check, if the round is not drawn, or if no candidate would be left for it.
    pub fn void(file: impl AsRef<Path>, round: usize, reason: &str) -> Result<Self> {
        let (event, ()) = file::update(file.as_ref(), |event| event.void(round, reason))?;
        Ok(Self(event))
    }

    /// Adds rounds. They come from the same candidates, so the published hash still holds.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read or written, if the event fails its check, or if `rounds` is
    /// zero or more than there are candidates to spare.
    pub fn extend(file: impl AsRef<Path>, rounds: usize) -> Result<Self> {
        let (event, ()) = file::update(file.as_ref(), |event| event.extend(rounds))?;
        Ok(Self(event))
    }

    /// The rounds that stand, as sheets or PGN. The sheets name the corrections.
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

/// The draw of an event's next round, with safeguards against a slip of the hand.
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
    /// A draw with this seed, which may be any text that nobody could know in advance.
    pub fn new(seed: &str) -> Self {
        Self(DrawRequest::new(seed))
    }

    /// Refuses the draw unless this is the round that is due.
    pub fn round(self, round: impl Into<Option<usize>>) -> Self {
        Self(DrawRequest { round: round.into(), ..self.0 })
    }

    /// Takes a seed even if it could pass for a used one, or has spaces or signs that cannot be seen.
    pub fn force(self, force: bool) -> Self {
        Self(DrawRequest { force, ..self.0 })
    }

    /// Draws the round and stores it. Unless a round is named, the seed of a round that stands gives
    /// that round again, and draws nothing.
    ///
    /// # Errors
    ///
    /// Fails if the seed is empty, too long, used or not plain, if the file cannot be read or written,
    /// if the event fails its check, if every round is drawn, or if another round is due.
    pub fn draw(&self, file: impl AsRef<Path>) -> Result<(Tournament, Round)> {
        let (event, round) = file::update(file.as_ref(), |event| event.draw(&self.0))?;
        Ok((Tournament(event), round))
    }
}
