//! What must be said beside a run's numbers: how rough they are, and what they lack. The programs
//! and the pages take their words from here.

use mbi_report::count;

use crate::{Result, Run, method, work::Task};

impl Run {
    /// How rough an index below the method's budget is, to show beside its numbers.
    pub fn preview_note(&self) -> Option<String> {
        self.workflow().preview_note(self)
    }

    /// What the numbers cannot say, in two lines.
    pub fn limits(&self) -> String {
        match self.preview_note().zip(method::LIMITS.lines().last()) {
            // A preview says more of its depth than the first line does.
            Some((preview, scope)) => format!("{preview}\n{scope}"),
            None => method::LIMITS.into(),
        }
    }

    /// What the run has planned and not done, in whole sentences, unless it is finished.
    pub fn unfinished_note(&self) -> Result<Option<String>> {
        let mut sentences = self.workflow().unfinished(self)?;
        let games = self.manifest.run.validation.as_ref().map(|plan| plan.jobs());
        if let Some(games) = games.filter(|games| games.left(&self.journal) > 0) {
            let (left, all) = (games.left(&self.journal), games.len());
            sentences.push(format!("Self-play has {} of {} games.", count(all - left), count(all)));
        }
        Ok((!sentences.is_empty())
            .then(|| format!("This run is unfinished. {}", sentences.join(" "))))
    }

    /// That an index holds only some of the 960 starts, if so. Whoever picks starts from it, as a
    /// draw or a book does, should hear this.
    pub fn subset_note(&self) -> Option<String> {
        self.workflow().subset_note(self)
    }
}
