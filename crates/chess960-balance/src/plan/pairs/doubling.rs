//! The doublings of a staged search, each of which searches the most even pairs again at twice
//! their budget.
//!
//! Doublings are numbered from 1. A doubling's *members* are its pairs with their new budgets, and
//! are stored in the journal before its first search begins.

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_schedule::Schedule;

use crate::base::error::Result;
use crate::engine::job::Job;
use crate::engine::task::JobList;
use crate::plan::pairs::StoredPairs;

pub(crate) fn task_name(number: u32) -> String {
    format!("doubling{number}")
}

/// Returns the members of doubling `number`, if they have been chosen.
pub(crate) fn members(number: u32, journal: &Journal) -> Result<Option<Vec<(Pair, Budget)>>> {
    match journal.get(Key::Doubling(number))? {
        Some(Record::Doubling { members, .. }) => Ok(Some(members)),
        _ => Ok(None),
    }
}

/// Returns the searches of doubling `number`. There are none until its members are chosen.
pub(crate) fn jobs(number: u32, journal: &Journal) -> Result<JobList> {
    let members = members(number, journal)?.unwrap_or_default();
    let jobs = members.into_iter().map(|(pair, budget)| Job::Search(pair, budget));
    Ok(JobList::new(format!("searches of doubling {number}"), jobs))
}

/// Returns, for each stored doubling, a value of `keep` (the number of pairs that a doubling takes)
/// with which a new run would choose the same members.
///
/// Returns `None` if some doubling has no such value. That can happen if the run was deepened
/// before its ladder had ended.
pub(crate) fn reproducing_keeps(
    plan: &StoredPairs,
    journal: &Journal,
) -> Result<Option<Vec<usize>>> {
    let mut schedule = schedule_before_doublings(plan, journal);
    let mut keeps = Vec::new();
    for number in begun_doublings(journal) {
        let members = members(number, journal)?.unwrap_or_default();
        let chooses_members = |keep: &usize| schedule.choose_doubling(*keep) == members;
        let Some(keep) = [plan.keep, members.len()].into_iter().find(chooses_members) else {
            return Ok(None);
        };
        keeps.push(keep);
        replay(&mut schedule, &members, plan, journal);
    }
    Ok(Some(keeps))
}

/// Returns the schedule of the pairs that have had the last stage, as it is before any doubling.
pub(crate) fn schedule_before_doublings(plan: &StoredPairs, journal: &Journal) -> Schedule<Pair> {
    let verified_pairs = journal
        .values(plan.reading)
        .filter(|(_, budget, _)| *budget == plan.stages.verified_nodes())
        .map(|(pair, _, _)| pair);
    plan.schedule(verified_pairs, journal)
}

/// Advances `schedule` through a doubling whose searches are stored.
pub(crate) fn replay(
    schedule: &mut Schedule<Pair>,
    members: &[(Pair, Budget)],
    plan: &StoredPairs,
    journal: &Journal,
) {
    schedule.begin_doubling(members);
    while schedule.is_doubling()
        && let Some(job) = schedule.next_job()
    {
        schedule.record(job, journal.value(job.item, job.nodes, plan.reading).flatten());
    }
}

/// Returns the numbers of the doublings whose members are chosen.
pub(crate) fn begun_doublings(journal: &Journal) -> impl Iterator<Item = u32> {
    journal.non_search_keys().filter_map(|key| match key {
        Key::Doubling(number) => Some(number),
        _ => None,
    })
}
