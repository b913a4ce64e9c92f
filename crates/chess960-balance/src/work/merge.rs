//! Joining run folders.

use std::path::{Path, PathBuf};

use mbi_dataset::Journal;
use serde::Serialize;

use crate::base::differences::Differences;
use crate::base::error::{Result, refusal};
use crate::plan::manifest::{Manifest, read_manifest};
use crate::run::damage_note;

/// What a merge did.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// How many records were new to the target.
    pub added: usize,
    /// Which records of any folder were damaged and left behind, if any were.
    pub damage_note: Option<String>,
}

/// Adds the results of `sources` to `target`, creating it if need be. Order and repeats don't matter.
///
/// All must have one engine fingerprint, the same options and plans that fit together, and any two
/// records of one search must agree. If not, the target is left unchanged.
///
/// # Errors
///
/// Fails without a source, if a folder cannot be read or written, or if the runs or their records
/// do not fit together.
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
        joined.ok_or_else(|| refusal!(InvalidSetting, "name at least one folder to merge"))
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
    so_far.run = run;
    source.engines().for_each(|engine| so_far.add_engine(engine.clone()));
    Ok(so_far)
}
