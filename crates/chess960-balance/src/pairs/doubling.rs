//! Giving the best pairs twice their budget, again and again.

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::Pair;
use mbi_records::Budget;
use mbi_schedule::Schedule;

use super::{StoredPairs, begun_doublings};
use crate::{
    Result,
    work::{Ended, Job, JobList, Session},
};

pub(super) fn task_name(number: u32) -> String {
    format!("doubling{number}")
}

pub(super) fn members(number: u32, journal: &Journal) -> Result<Option<Vec<(Pair, Budget)>>> {
    Ok(match journal.get(Key::Doubling(number))? {
        Some(Record::Doubling { members, .. }) => Some(members),
        _ => None,
    })
}

pub(super) fn jobs(number: u32, journal: &Journal) -> Result<JobList> {
    let members = members(number, journal)?.into_iter().flatten();
    let jobs = members.map(|(pair, budget)| Job::Search(pair, budget));
    Ok(JobList::new(format!("searches of doubling {number}"), jobs))
}

/// Doubles the best pairs' budgets until the run has had `plan.doublings` doublings in all.
///
/// Earlier doublings are gone through again from the journal, so each is chosen from exactly the
/// results before it, even if its own record was damaged.
pub(super) fn double(session: &mut Session<'_>, plan: &StoredPairs) -> Result<Ended> {
    let mut schedule = before_any_doubling(plan, session.folder.refreshed()?);
    for number in 1..=plan.doublings.unwrap_or(u32::MAX) {
        let members = match members(number, &session.folder.journal)? {
            Some(members) => members,
            None => {
                let members = schedule.choose_doubling(plan.keep);
                if members.is_empty() {
                    let note = "no verified pair is left inside the last window to double";
                    session.compute.note(note);
                    break;
                }
                session.folder.store_now(&Record::Doubling { number, members: members.clone() })?;
                members
            }
        };

        let is_stored =
            |&(pair, budget): &_| session.folder.journal.contains(Key::Search(pair, budget));
        if !members.iter().all(is_stored) && session.work(&task_name(number))? != Ended::Finished {
            return Ok(Ended::LimitReached);
        }
        replay(&mut schedule, &members, plan, &session.folder.journal);
    }
    Ok(Ended::Finished)
}

/// The `--keep` of each stored doubling, if choosing anew from the stages' results gives the same
/// members each time. It need not where `deepen` came before the stages had ended.
pub(super) fn keeps_that_repeat(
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

fn before_any_doubling(plan: &StoredPairs, journal: &Journal) -> Schedule<Pair> {
    let at_last_stage = journal
        .values(plan.reading)
        .filter_map(|(pair, budget, _)| (budget == plan.stages.verified_nodes()).then_some(pair));
    plan.schedule(at_last_stage, journal)
}

/// Takes the schedule through a doubling whose searches are stored.
fn replay(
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
