//! Turns the library's hints into advice that names the programs' flags and commands.
//!
//! An error of the library names no flag. It carries [`Hint`]s, which say as data what might help.

use chess960_balance::{
    engines::quote_for_shell,
    errors::{Action, Hint, Setting},
};

/// Returns a line of advice for each hint. Consecutive flags to change, or to leave out, share a
/// line.
pub(crate) fn advice(hints: &[Hint], program: &str) -> Vec<String> {
    hints.chunk_by(share_a_line).map(|group| advice_line(group, program)).collect()
}

fn share_a_line(left: &Hint, right: &Hint) -> bool {
    matches!((left, right), (Hint::Change(_), Hint::Change(_)) | (Hint::Omit(_), Hint::Omit(_)))
}

fn advice_line(group: &[Hint], program: &str) -> String {
    match &group[0] {
        Hint::Change(_) => format!("see {}", flag_list(group)),
        Hint::Omit(_) => format!("leave out {}", flag_list(group)),
        Hint::Set(setting, value) => format!("give {} {}", flag(*setting), quote_for_shell(value)),
        Hint::Do(action) => advice_for_action(*action, program),
    }
}

/// Lists the flags that a group of hints says to change or to leave out.
fn flag_list(group: &[Hint]) -> String {
    let mut flags = Vec::new();
    for hint in group {
        if let Hint::Change(setting) | Hint::Omit(setting) = hint {
            flags.push(flag(*setting));
        }
    }
    flags.join(", ")
}

/// Returns the flag that controls `setting`.
fn flag(setting: Setting) -> &'static str {
    match setting {
        Setting::Folder => "--dir",
        Setting::BuiltIn => "--builtin",
        Setting::Estimates => "--estimates",
        Setting::Table => "--table",
        Setting::Credit => "--credit",
        Setting::Consensus => "--consensus",
        Setting::Reading => "--reading",
        Setting::At => "--at",
        Setting::Column => "--column",
        Setting::Key => "--key",
        Setting::Unit => "--unit",
        Setting::Numbering => "--numbered-from",
        Setting::MinMbi => "--min-mbi",
        Setting::MinConsensus => "--min-consensus",
        Setting::MaxConsensus => "--max-consensus",
        Setting::MinEdge => "--min-edge",
        Setting::MaxEdge => "--max-edge",
        Setting::MinNodes => "--min-nodes",
        Setting::Favours => "--favours",
        Setting::DrawRate => "--draw-rate",
        Setting::UnlikeClassical => "--unlike-classical",
        Setting::White => "--white",
        Setting::Black => "--black",
        Setting::Exclude => "--exclude",
        Setting::ExcludeFile => "--exclude-file",
        Setting::MinElo => "--min-elo",
        Setting::BookMoves => "--with-book-moves",
        Setting::Count => "--count",
        Setting::Seed => "--seed",
        Setting::Name => "--name",
        Setting::Rounds => "--rounds",
        Setting::Reason => "--reason",
        Setting::Format => "--format",
        Setting::Output => "--output",
        Setting::Link => "--link",
        Setting::Force => "--force",
        Setting::Nodes => "--nodes",
        Setting::Lines => "--lines",
        Setting::Tree => "--tree",
        Setting::Stages => "--stages",
        Setting::Replies => "--replies",
        Setting::Pairs => "--pairs",
        Setting::Space => "--space",
        Setting::Sample => "--sample",
        Setting::Keep => "--keep",
        Setting::Doublings => "--doublings",
        Setting::Want => "--want",
        Setting::Target => "--target",
        Setting::Within => "--within",
        Setting::Games => "--games",
        Setting::Replace => "--replace",
        Setting::UpTo => "--up-to",
        Setting::Engine => "--engine",
        Setting::EngineArg => "--engine-arg",
        Setting::EngineTimeout => "--engine-timeout",
        Setting::Archive => "--from",
        Setting::Hash => "--hash",
        Setting::Workers => "--workers",
        Setting::MaxNodes => "--max-nodes",
        Setting::MaxTime => "--max-time",
        Setting::Shard => "--shard",
        Setting::Slurm => "--slurm",
        Setting::SbatchArg => "--sbatch-arg",
    }
}

/// Names the command that performs `action`. `program` is the one that is running.
fn advice_for_action(action: Action, program: &str) -> String {
    let (program, command) = match action {
        Action::UseStarts => return "use mbi-eval for the 960 starts".into(),
        Action::UsePairs => return "use mbi-asym for pairs".into(),
        Action::CombineWithBuiltIn => {
            return "add the source `builtin` to include the built-in data".into();
        }
        Action::SearchIndex => ("mbi-eval", "run"),
        Action::DeepenIndex => ("mbi-eval", "deepen"),
        Action::RateMoves => ("mbi-eval", "moves --nodes 1M"),
        Action::RateReplies => ("mbi-eval", "moves --replies --nodes 400k"),
        Action::Combine => ("mbi-eval", "combine -o FILE"),
        Action::InstallEngine => (program, "engine --install"),
        Action::Validate => (program, "validate"),
        Action::PlayOut => (program, "playout"),
        Action::Export => (program, "export"),
        Action::Verify => (program, "verify"),
        Action::Repair => (program, "repair"),
        Action::CreateEvent => (program, "event new"),
        Action::DrawRound => (program, "event draw"),
        Action::CheckEvent => (program, "event check"),
        Action::ExtendEvent => (program, "event extend"),
    };
    format!("see `{program} {command}`")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn consecutive_flags_to_change_share_a_line_and_a_value_is_quoted() {
        let hints = [
            Hint::Change(Setting::MinEdge),
            Hint::Change(Setting::MaxEdge),
            Hint::Set(Setting::Key, "Start no.".into()),
            Hint::Omit(Setting::Folder),
            Hint::Do(Action::Repair),
        ];
        let lines = advice(&hints, "mbi-asym");
        assert_eq!(lines[0], "see --min-edge, --max-edge");
        assert_eq!(lines[1], format!("give --key {}", quote_for_shell("Start no.")));
        assert_eq!(lines[2..], ["leave out --dir", "see `mbi-asym repair`"]);
    }
}
