//! Giving the best pairs twice their budget, again and again.

use mbi_dataset::{Journal, Key, Record};
use mbi_positions::Pair;
use mbi_records::Budget;

use super::StoredPairs;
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
    let journal = session.folder.refreshed()?;
    let at_last_stage = journal
        .values(plan.reading)
        .filter_map(|(pair, budget, _)| (budget == plan.stages.verified_nodes()).then_some(pair));
    let mut schedule = plan.schedule(at_last_stage, journal);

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
        schedule.begin_doubling(&members);
        while schedule.is_doubling()
            && let Some(job) = schedule.next_job()
        {
            let value = session.folder.journal.value(job.item, job.nodes, plan.reading);
            schedule.record(job, value.flatten());
        }
    }
    Ok(Ended::Finished)
}
