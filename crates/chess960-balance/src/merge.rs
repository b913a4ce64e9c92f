//! Joining run folders, and what a run still lacks.

use std::path::{Path, PathBuf};

use mbi_dataset::Journal;
use serde::Serialize;

use crate::{
    ErrorKind, Result, Run,
    differences::Differences,
    run::damage_note,
    stored::{Manifest, read_manifest},
    work::Task,
};

/// What a merge did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// How many records were new to the target.
    pub added: usize,
    /// Which records of any folder were damaged and left behind, if any were.
    pub damage_note: Option<String>,
}

/// The work that a run has planned and not done.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Missing {
    /// Searches that are due now. On a ladder, their results may call for more.
    pub searches: usize,
    /// Games of the validation.
    pub games: usize,
    /// Pairs that a hunt has yet to find.
    pub finds: usize,
    /// Searches for first moves.
    pub analyses: usize,
}

/// Adds the results of `sources` to `target`, creating it if need be. Order and repeats don't matter.
///
/// All must have one engine fingerprint, the same options and plans that fit together, and any two
/// records of one search must agree. If not, the target is left unchanged.
pub fn merge(target: impl AsRef<Path>, sources: &[PathBuf]) -> Result<Merged> {
    let target = target.as_ref();
    let manifests: Vec<Manifest> =
        sources.iter().map(|folder| read_manifest(folder)).collect::<Result<_>>()?;
    let join_all = |stored: Option<Manifest>| {
        let mut joined = stored;
        for (folder, manifest) in sources.iter().zip(&manifests) {
            let so_far = joined.unwrap_or_else(|| manifest.for_new_folder());
            joined = Some(join(so_far, manifest, folder)?);
        }
        joined.ok_or_else(|| ErrorKind::NothingToMerge.refusal(""))
    };

    // Runs that don't belong together would otherwise be reported as records that disagree.
    join_all(Manifest::read(target)?)?;
    let update_manifest = || {
        Manifest::migrate(target)?;
        Manifest::update(target, join_all).map(drop)
    };
    let (added, damaged) = Journal::open(target)?.absorb(sources, update_manifest)?;
    Ok(Merged { added, damage_note: damage_note(&damaged) })
}

/// Differences are worded from the side of `source`, whose folder the error names.
fn join(mut so_far: Manifest, source: &Manifest, folder: &Path) -> Result<Manifest> {
    let (mut run, mut differences) = (source.run.clone(), Differences::default());
    differences
        .check_engine((source.engine(), &source.options), (so_far.engine(), &so_far.options));
    run.join(&so_far.run, &mut differences);
    differences.refuse_any(folder)?;
    run.schemes = so_far.run.schemes;
    so_far.run = run;
    so_far.absorb(source);
    Ok(so_far)
}

impl Run {
    /// What the run has planned and not done. Doublings count once their members are chosen.
    pub fn missing(&self) -> Result<Missing> {
        let validation = self.manifest.run.validation.as_ref();
        let games = validation.map_or(0, |plan| plan.jobs().left(&self.journal));
        Ok(Missing { games, ..self.workflow().missing(&self.journal)? })
    }
}
