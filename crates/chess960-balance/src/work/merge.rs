//! Merging run folders, such as those of shards that ran on different machines.

use std::path::{Path, PathBuf};

use mbi_dataset::Journal;
use serde::Serialize;

use crate::base::differences::Differences;
use crate::base::error::{Result, refusal};
use crate::plan::manifest::{Manifest, read_manifest};
use crate::run::damage_note;

/// The result of [`merge`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// How many records were new to the target.
    pub added: usize,
    /// A note on the damaged records that were skipped in any of the folders, if there were any.
    pub damage_note: Option<String>,
}

/// Adds the results of the run folders `sources` to the folder `target`, which is created if
/// necessary.
///
/// The order of the sources does not matter, and neither do repeats. All the runs must have the
/// same engine fingerprint, the same options and compatible plans, and any two records of one
/// search must agree. Otherwise the target is left unchanged.
///
/// # Errors
///
/// Fails if there is no source, if a folder cannot be read or written, or if the runs or their
/// records conflict.
pub fn merge(target: impl AsRef<Path>, sources: &[PathBuf]) -> Result<Merged> {
    let target = target.as_ref();
    let manifests: Vec<Manifest> =
        sources.iter().map(|folder| read_manifest(folder)).collect::<Result<_>>()?;
    let merge_all_into = |stored: Option<Manifest>| {
        let mut merged = stored;
        for (folder, manifest) in sources.iter().zip(&manifests) {
            let base = merged.unwrap_or_else(|| manifest.for_new_folder());
            merged = Some(merge_manifests(base, manifest, folder)?);
        }
        merged.ok_or_else(|| refusal!(InvalidSetting, "name at least one folder to merge"))
    };

    // Check the manifests first. Otherwise, unrelated runs would be reported as records that
    // disagree.
    merge_all_into(Manifest::read(target)?)?;

    let update_manifest = || {
        Manifest::migrate(target)?;
        Manifest::update(target, merge_all_into).map(drop)
    };
    let (added, damaged) = Journal::open(target)?.merge_from(sources, update_manifest)?;
    Ok(Merged { added, damage_note: damage_note(&damaged) })
}

/// Merges the manifest of one source into `target`. An error names `source_folder`, so it describes
/// each conflict from the side of the source.
fn merge_manifests(
    mut target: Manifest,
    source: &Manifest,
    source_folder: &Path,
) -> Result<Manifest> {
    let mut differences = Differences::default();
    differences
        .check_engine((source.engine(), &source.options), (target.engine(), &target.options));
    let mut run = source.run.clone();
    run.merge(&target.run, &mut differences);
    differences.into_result(source_folder)?;

    target.run = run;
    for engine in source.engines() {
        target.add_engine(engine.clone());
    }
    Ok(target)
}
