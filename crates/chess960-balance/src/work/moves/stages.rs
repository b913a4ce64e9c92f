//! Planning replies in stages.

use std::{collections::BTreeMap, path::Path};

use mbi_positions::Sp;

use super::{MovesPlan, check_engine};
use crate::base::error::{Error, Result, refuse};
use crate::base::first_move::OwnSearch;
use crate::base::hint::Setting;
use crate::base::moves::Lines;
use crate::engine::compute::Compute;
use crate::plan::index::StoredIndex;
use crate::plan::moves::Turn;
use crate::plan::stages::{StoredStages, TASK};
use crate::run::Run;
use crate::run::builtin::BuiltinPart;
use crate::run::outcome::Outcome;
use crate::work::request::Request;

impl MovesPlan {
    pub(super) fn run_in_stages(&self, folder: &Path, compute: &Compute) -> Result<Outcome> {
        let rises =
            |nodes: &Vec<_>| matches!(nodes.len(), 2 | 3) && nodes.is_sorted_by(|a, b| a < b);
        if self.turn != Turn::Replies || self.nodes.is_some() || !self.stages.iter().all(rises) {
            refuse!(
                InvalidSetting,
                [Setting::Stages.to("400k,2M,8M"), Setting::Replies, Setting::Nodes.omitted()],
                "stages are two or three rising budgets for the replies, and take the place of a \
                 single budget"
            );
        }
        let (own, builtin) =
            (complete_first_moves(folder)?, first_moves(&BuiltinPart::Moves.run())?);
        let request = || {
            Request::new(folder, compute).planning(|stored: Option<&StoredIndex>, differences| {
                let mut plan = StoredIndex::joined_by(stored, self.positions.as_deref())?;
                let known = plan.stages.as_ref();
                let is_new = |sp: &Sp| known.is_none_or(|known| known.own_search(*sp).is_none());
                let new = plan.starts().filter(is_new);
                let new = new
                    .filter_map(|sp| Some((sp.into(), own.get(&sp).or(builtin.get(&sp))?.clone())));
                let asked = StoredStages {
                    nodes: self
                        .stages
                        .clone()
                        .or(known.map(|known| known.nodes.clone()))
                        .unwrap_or_default(),
                    lines: self.lines.or(known.map(|known| known.lines)).unwrap_or(Lines::REPLIES),
                    first_moves: BTreeMap::from_iter(new).into(),
                };
                if asked.nodes.is_empty() {
                    refuse!(
                        InvalidSetting,
                        [Setting::Stages],
                        "the stages were withdrawn: give them again"
                    );
                }
                plan.replies.insert(asked.first());
                plan.stages.get_or_insert_with(|| asked.clone()).join(&asked, differences);
                Ok(plan)
            })
        };
        let plan: StoredIndex = request().plan()?;
        let lines = plan.stages.as_ref().map_or(Lines::REPLIES, |stages| stages.lines);
        let most_lines = plan.most_lines(Turn::Replies, lines);
        let request = request()
            .with_lock(TASK)
            .needing(move |pool| check_engine(pool.abilities(), most_lines));
        request.perform(TASK, |session| session.work(TASK))
    }
}

/// A folder's deepest complete search for first moves, if it has one.
fn complete_first_moves(folder: &Path) -> Result<BTreeMap<Sp, OwnSearch>> {
    let run = match Run::open(folder) {
        Err(Error::NoRun(_)) => return Ok(BTreeMap::new()),
        opened => opened?,
    };
    let (found, planned) = (first_moves(&run)?, run.plan::<StoredIndex>()?.positions.len());
    Ok(if found.len() == planned { found } else { BTreeMap::new() })
}

fn first_moves(run: &Run) -> Result<BTreeMap<Sp, OwnSearch>> {
    let found = run.listed(Turn::FirstMoves, 1)?;
    Ok(found.iter().map(|found| (found.pair.white(), OwnSearch::of(found))).collect())
}
