//! Giving the best pairs twice their budget, again and again.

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

pub(crate) fn members(number: u32, journal: &Journal) -> Result<Option<Vec<(Pair, Budget)>>> {
    Ok(match journal.get(Key::Doubling(number))? {
        Some(Record::Doubling { members, .. }) => Some(members),
        _ => None,
    })
}

pub(crate) fn jobs(number: u32, journal: &Journal) -> Result<JobList> {
    let members = members(number, journal)?.into_iter().flatten();
    let jobs = members.map(|(pair, budget)| Job::Search(pair, budget));
    Ok(JobList::new(format!("searches of doubling {number}"), jobs))
}

/// The `--keep` of each stored doubling, if choosing anew from the stages' results gives the same
/// members each time. It need not where `deepen` came before the stages had ended.
pub(crate) fn keeps_that_repeat(
    plan: &StoredPairs,
    journal: &Journal,
) -> Result<Option<Vec<usize>>> {
    let (mut schedule, mut keeps) = (before_any_doubling(plan, journal), Vec::new());
    for number in begun_doublings(journal) {
        let members = members(number, journal)?.unwrap_or_default();
        let gives_members = |keep: &usize| schedule.choose_doubling(*keep) == members;
        let Some(keep) = [plan.keep, members.len()].into_iter().find(gives_members) else {
            return Ok(None);
        };
        keeps.push(keep);
        replay(&mut schedule, &members, plan, journal);
    }
    Ok(Some(keeps))
}

pub(crate) fn before_any_doubling(plan: &StoredPairs, journal: &Journal) -> Schedule<Pair> {
    let at_last_stage = journal
        .values(plan.reading)
        .filter_map(|(pair, budget, _)| (budget == plan.stages.verified_nodes()).then_some(pair));
    plan.schedule(at_last_stage, journal)
}

/// Takes the schedule through a doubling whose searches are stored.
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

/// The numbers of the doublings whose members are chosen.
pub(crate) fn begun_doublings(journal: &Journal) -> impl Iterator<Item = u32> {
    journal.other_keys().filter_map(|key| match key {
        Key::Doubling(number) => Some(number),
        _ => None,
    })
}
