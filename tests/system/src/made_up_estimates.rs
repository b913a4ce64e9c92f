//! Writes a report of pairs whose right answers are known, for the browser tests.

use std::{env, error::Error, fs, path::PathBuf};

use mbi_positions::{Pair, Sp, Space};
use mbi_records::{Budget, Reading};
use mbi_report::{About, Bands, Estimates, ExploredPair, OtherSearch, PairsReport, Stage};

/// The ranks are shuffled, so that an order by strength is not the order by number.
fn strength(sp: Sp) -> (i32, usize) {
    let place = usize::from(sp.number()) * 7 % Sp::COUNT + 1;
    ((480 - place as i32) / 4, place)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name the folder to write")?);
    let estimate_of = |pair: Pair| 30 + strength(pair.white()).0 - strength(pair.black()).0;
    let (shallow, deep) = (Budget::new(10_000)?, Budget::new(1_000_000)?);
    let searched = Space::Full.pairs().step_by(461).map(|pair| ExploredPair::new(pair, 1, Some(5)));
    let about = About::new("Own engine", "abc", Reading::Published);
    let files =
        PairsReport::new(about, Space::Full.size(), deep, Bands::new([("even", 10)], "large"))
            .with_stages([
                Stage::new(0, shallow, "screened").with_lead(false),
                Stage::new(1, deep, "verified"),
            ])
            .with_explored(searched.chain([ExploredPair::new("0/1".parse()?, 0, Some(-300))]))
            .with_other_searches([(
                "0/2".parse()?,
                OtherSearch::new("Other engine", deep, Some(-77)),
            )])
            .with_estimates(Estimates::new(estimate_of, [-35, 40], strength, "These are made up."))
            .render()?;
    fs::create_dir_all(&folder)?;
    Ok(files.iter().try_for_each(|file| fs::write(folder.join(&file.name), &file.contents))?)
}
