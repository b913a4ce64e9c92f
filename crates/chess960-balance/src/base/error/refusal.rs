//! The kinds of error, and the whole message of each refusal that is an [`Error::Refused`].
//!
//! That variant holds only its message, and must stay so for the programs that match it. So its
//! kind is found by looking the message up in the list below, and any message there can be
//! reworded. A new refusal does not go on the list: it is an [`Error::Rejected`], which carries
//! its kind, and its message stands where it is made.

#![cfg_attr(not(feature = "install"), allow(dead_code, reason = "the installer is left out"))]

use std::fmt::Display;

use super::Error;

macro_rules! refusals {
    ($(#[$doc:meta] $kind:ident { $($(#[$feature:meta])? $name:ident($($part:ident),*) = $message:literal;)* })+) => {
        /// What went wrong. See [`Error::kind`].
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind {
            /// A stop was requested.
            Interrupted,
            /// The folder holds no run.
            NoRun,
            /// The run has another engine, other options or another plan.
            Mismatch,
            /// The engine is missing, is not fit, or kept failing.
            Engine,
            /// Slurm is missing, refused the jobs, or ran tasks that kept failing.
            Slurm,
            /// A run folder or a file could not be read or written.
            Dataset,
            /// A user's file could not be read.
            Import,
            /// The text is not a valid position, node count, reading, shard or list of stages.
            InvalidText,
            /// Writing the output failed.
            Output,
            /// A refusal that this crate did not make.
            Other,
            $(#[$doc] $kind,)+
            /// Another round of the event is due than the one that was to be drawn.
            RoundNotDue,
            /// The seed is that of a void draw, or is nearly the same as one that was used.
            SeedUsed,
            /// A round was to be made void with no reason.
            NoReason,
        }

        const MESSAGES: &[(ErrorKind, &str)] = &[$($((ErrorKind::$kind, $message),)*)+];

        $($($(#[$feature])? pub(crate) fn $name($($part: impl Display),*) -> Error {
            Error::Refused(format!($message))
        })*)+
    };
}

refusals! {
    /// The number of workers is zero.
    NoWorkers { no_workers() = "give at least 1 worker"; }
    /// A move cannot be played.
    IllegalMove { illegal_move(cause) = "cannot play these moves: {cause}"; }
    /// A typed move fits several legal ones.
    AmbiguousMove { ambiguous_move(cause) = "cannot tell which move is meant: {cause}"; }
    /// The moves played end the game.
    GameOver {
        game_over(ending) = "these moves end the game by {ending}: leave out the last move";
    }
    /// The number of moves to rate is not valid.
    NoLines { no_lines() = "give --lines with a count from 1, or all"; }
    /// Moves are to be searched, and there is no budget.
    NoMovesBudget {
        no_moves_budget() = "give the budget of each search for moves, such as --nodes 1M";
    }
    /// The engine cannot give as many variations as were asked for.
    NoMultiPv {
        no_multipv(lines, lack) = "this engine cannot rate {lines} moves, because it {lack}: use Stockfish, or lower --lines";
    }
    /// The budget ended before the engine had rated each move once.
    TooFewNodes {
        too_few_nodes(lines) = "the budget is too small to rate {lines} moves: raise --nodes";
    }
    /// The run has no first moves or replies to export.
    NoMoves {
        no_first_moves() = "this run has no first moves: search them with `mbi-eval moves --nodes 1M`";
    }
    /// Pairs cannot be read by another rule than the one that steered their search.
    FixedReading {
        fixed_reading(reading) = "the reading cannot change: the {reading} reading chose which of these pairs were searched, so leave out --reading, or start another run";
    }
    /// The folder holds another kind of run than this needs.
    WrongKindOfRun {
        wrong_kind_of_run(wanted, place, found) = "this needs {wanted}, and {place} holds {found}: name another folder with --dir";
    }
    /// The run has no ranking at the budget asked for.
    BudgetNotInRun {
        budget_not_in_run(nodes, place, way_out) = "there is no ranking at {nodes} nodes in {place}: {way_out}";
    }
    /// The budget to deepen an index to is missing, or not above its first.
    NotDeeper {
        not_deeper(first) = "give --nodes with a deeper budget than this index's {first} nodes";
    }
    /// A draw has no seed, or a count of zero.
    EmptyDraw { empty_draw() = "a draw needs a --count of at least 1 and a --seed with text"; }
    /// Fewer starts pass the filter than are to be drawn.
    TooFewCandidates {
        too_few_candidates(count, candidates) = "cannot draw {count} from {candidates} candidates: lower --count or loosen the filters";
        no_candidates(reason) = "cannot draw from 0 candidates, because {reason}";
    }
    /// A round was to be drawn with no seed.
    EmptySeed { empty_seed() = "give a --seed with text that nobody could know in advance"; }
    /// An event's name or seed is longer than a sheet has room for.
    TextTooLong {
        text_too_long(flag, most) = "this text is too long for a sheet: give a {flag} of at most {most} characters";
    }
    /// An event has no rounds, or more than it has candidates.
    RoundsOutOfRange {
        rounds_out_of_range(rounds, candidates) = "an event cannot have {rounds} rounds from {candidates} candidates: change --rounds, or loosen the filters";
        event_without_candidates(reason) = "an event cannot have 0 candidates, and {reason}";
    }
    /// A new event, or another output, would replace a file that must stay.
    EventExists {
        output_over_event(file) = "refusing to overwrite the event file {file}: name another file";
        event_over_file(file) = "refusing to overwrite {file} with a new event: name another file";
    }
    /// The file is not an event of this release or an earlier one.
    NotAnEvent {
        not_an_event(file, cause) = "cannot read an event from {file}: {cause}. Name a file that `event new` wrote";
        later_event(file, format) = "cannot read an event from {file}: it has format {format}, so it needs a later release of this program";
    }
    /// An event's list, a seed or a start does not fit.
    EventFaulty {
        event_faulty(fault) = "this event fails its check: {fault}. Go back to a sound copy";
    }
    /// Every round of the event has been drawn.
    EventOver {
        event_over(drawn) = "every round is drawn, {drawn} in all: for tie-breaks, add rounds with `event extend`";
    }
    /// A sheet was asked for a round that is not drawn.
    RoundNotDrawn {
        round_not_drawn(drawn, round) = "only a round that is drawn has a sheet: {drawn} are, and round {round} is not among them";
        no_round_drawn() = "only a round that is drawn has a sheet: draw one with `event draw` first";
    }
    /// A file's name does not tell whether it is to hold sheets, games or a book.
    UnknownHandout {
        unknown_handout(file) = "name a file that ends in .html for sheets, .pgn for games or .epd for a book, and not {file}";
    }
    /// The text is not a name of Chess960 in PGN.
    UnknownVariant { unknown_variant() = "give chess960 or fischerandom"; }
    /// A filter asks for more differing squares than a rank has.
    TooManySquares {
        too_many_squares() = "a back rank has only 8 squares: lower --unlike-classical";
    }
    /// The text is not a way to spread a validation's sample.
    UnknownSpread { unknown_spread() = "give ranks or ends"; }
    /// A PGN file holds no game that counts.
    NoUsableGame {
        no_usable_game(file, held) = "there is no finished game of Chess960 in {file} to count: it holds {held}";
        no_usable_file(notes) = "none of these files has a game to count. {notes}";
    }
    /// The text names no format of export.
    UnknownFormat { unknown_format() = "give one of the formats csv, json, parquet, epd, pgn, pgn-book, raw, moves or replies"; }
    /// The format needs the `polars` feature.
    NeedsPolars {
        #[cfg(not(feature = "polars"))]
        needs_polars(format) = "the `polars` feature is needed for {format}: turn it on, or use json";
    }
    /// No start passes the filter of a book.
    EmptyBook {
        empty_book(reason) = "the book would be empty: {reason}";
    }
    /// The run has no games to export.
    NoGames { no_games() = "this run has no games to export: run `validate` or `playout` first, or for a book give --format pgn-book"; }
    /// The run does not keep the engine's own lines.
    NoRawLines { no_raw_lines() = "only an index run of your own keeps the engine's raw lines"; }
    /// A filter on the index was applied to pairs.
    PairsHaveNoIndex { index_of_pairs() = "pairs have no MBI: filter them with --max-edge"; }
    /// A filter asks for an index above 100.
    IndexOutOfRange {
        consensus_above_100() = "the consensus runs from 0 to 100: lower --min-consensus";
        index_above_100() = "the MBI runs from 0 to 100: lower --min-mbi";
    }
    /// A filter's least distance is above its greatest.
    BackwardEdges { backward_edges() = "--min-edge is above --max-edge: swap them"; }
    /// A hunt was given a shard or Slurm.
    HuntCannotSplit { hunt_cannot_split() = "a hunt learns as it goes, so it cannot be split"; }
    /// A hunt wants no pairs, or too many.
    WantOutOfRange { want_out_of_range(most) = "give --want with a count from 1 to {most}"; }
    /// A hunt was given both a draw rate and a value.
    TwoGoals { two_goals() = "give either --draw-rate, or --target and --within"; }
    /// A hunt's target is further from zero than starts are.
    TargetOutOfRange {
        target_out_of_range(most) = "give --target with centipawns from -{most} to {most}: hardly any start is more lopsided";
    }
    /// The engine gives no draw rate as high as a hunt is to find.
    DrawRateOutOfReach {
        draw_rate_out_of_reach(most) = "even in a level start, this engine's draw rate is only {most}%: give a lower --draw-rate";
    }
    /// A draw rate is needed, and the engine gives none.
    NoDrawRates {
        no_draw_rates_to_filter() = "the engine gives no win, draw and loss, so there is no draw rate: filter by --min-edge and --max-edge";
        no_draw_rates_to_hunt() = "the engine gives no win, draw and loss, so there is no draw rate: use Stockfish, or hunt by --target";
    }
    /// A pair search was given limits on a side, and a list or a space.
    SidesAndList {
        sides_and_list() = "--white and --black take their pairs from the full space: leave out --pairs and --space";
    }
    /// An index was given an empty list of starts.
    NoPositions { no_positions() = "there is no start to search: give at least one position"; }
    /// A pair search was given no pairs.
    NoPairs {
        no_pairs() = "there is no pair to search: give at least one pair";
        side_without_ranks() = "there is no pair to search: give each side at least one rank";
    }
    /// A merge was given no folder.
    NothingToMerge { nothing_to_merge() = "name at least one folder to merge"; }
    /// Doublings were given a shard.
    DoublingsCannotShard {
        doublings_cannot_shard() = "doublings need the whole rating: leave out --shard";
    }
    /// A doubling is to keep no pairs.
    KeepIsZero {
        keep_is_zero() = "--keep must be at least 1; for no doublings give --doublings 0";
    }
    /// A pair search was given both a list and a space.
    ListAndSpace { list_and_space() = "give either --pairs, or --space and --sample"; }
    /// The folder for a report cannot be made.
    CannotCreateFolder {
        cannot_create_folder(folder, cause) = "cannot create {folder}: {cause}; name another folder with -o";
    }
    /// Two tables have no start in common.
    NoSharedStarts {
        no_shared_starts(first, second) = "no start has a value in both {first} and {second}: name two tables of the same starts";
    }
    /// A run's table was checked as if it came from a file.
    NotAFile { not_a_file() = "a run is checked with Run::verify"; }
    /// The number of resamples gives no interval.
    ResamplesOutOfRange {
        resamples_out_of_range(least, most) = "the number of resamples must be from {least} to {most}";
    }
    /// The limit of time or nodes came before the end of a play-out.
    PlayoutCutOff { playout_cut_off() = "the limit came before the line's end"; }
    /// A play-out was given a length of zero.
    NoPlies { no_plies() = "a play-out needs at least 1 ply"; }
    /// The run has no games to replay.
    NoValidation { no_validation() = "this run has no games to replay: run `validate` first"; }
    /// The game to replay is not among the stored ones.
    GameNotStored {
        game_not_stored(number, start, games, starts) = "there is no stored game {number} of {start}: the validation has games 1 to {games} of {starts}";
    }
    /// A validation would have no games, or too many.
    ValidationSize {
        validation_size(most) = "a validation needs starts with a value, a --sample and --games of at least 1, and at most {most} games in all";
    }
    /// A validation needs the whole ranking, and searches are missing.
    IndexUnfinished {
        index_unfinished(missing, nodes) = "the index still lacks {missing} searches at {nodes} nodes, and its ranking picks the sample: finish it with `run` first";
    }
    /// A start to verify has no result.
    NoResultToCheck { no_result_to_check(start) = "there is no result of {start} to check"; }
    /// No start was picked to verify.
    NothingToCheck {
        nothing_to_check() = "there is nothing to check: pick at least one searched start";
    }
    /// The limit of time or nodes ended work that stores nothing.
    LimitReached { limit_reached() = "the limit of time or nodes came first"; }
    /// Slurm was given a shard, or a limit of time or nodes.
    SlurmWithLimits {
        slurm_with_limits() = "--slurm makes its own shards, and its tasks take their limit from --sbatch-arg=--time=…: leave out --shard, --max-time and --max-nodes";
    }
    /// This work cannot run on Slurm.
    NotOnSlurm { not_on_slurm() = "this work cannot be split: leave out --slurm"; }
    /// The run has planned no task of this name.
    UnplannedTask { unplanned_task(name) = "the run has not planned the work {name}"; }
    /// An output would replace a run's manifest or journal.
    PartOfARun {
        output_over_run(run, file) = "this would write over a part of the run in {run}: name another place than {file}";
        pack_over_run(folder) = "this would write over a part of the run in {folder}: pack into a new folder";
    }
    /// An output would replace one of its inputs, or a report a file that no report wrote.
    NotOurFile {
        report_over_own_file(file) = "the report would write over {file}, which no earlier report wrote: name another folder with -o, or give --force";
    }
    /// Searching again does not tell which of two records is right.
    CannotRepair {
        cannot_repair(key) = "cannot tell which record is right: this machine gives a third result for {key}, so try `repair` on another";
    }
    /// A consensus was given too few different sources, or too many.
    SourceCount {
        too_many_sources(most) = "a consensus takes at least two different sources, and at most {most}";
        too_few_sources() = "a consensus takes at least two different sources: add another run or table, or `builtin`";
    }
    /// A source shares too few starts with the first.
    NoSharedScale {
        no_shared_scale(source) = "cannot put {source} on the scale of the others: they must share at least 3 starts, with different values";
    }
    /// A source rises where the others fall.
    ReversedSource {
        reversed_source(source) = "one source runs against the others: {source}. Give values from White's side, and no MBI or place; --column picks a table's column";
    }
    /// A consensus was asked of pairs of different ranks.
    PairsHaveNoConsensus {
        consensus_beside_pairs() = "only the 960 starts have a consensus: leave out --consensus";
        pair_in_source(source, pair) = "only the 960 starts have a consensus, and {source} has {pair}: leave such pairs out";
        consensus_of_pairs() = "only the 960 starts have a consensus: filter pairs with --max-edge";
    }
    /// A filter on the consensus was applied to a run that has none.
    NoConsensus {
        no_consensus() = "this run has no consensus: give --consensus with a file from `mbi-eval combine`, or use --builtin";
    }
    /// The file is not the table of a consensus.
    NotAConsensus {
        not_a_consensus(cause) = "cannot use the consensus in {cause}. Give a file that `mbi-eval combine -o FILE` wrote";
    }
    /// No build of the engine is known for this system and processor.
    NoOfficialBuild {
        no_official_build(way_out) = "no pinned build of the engine runs on this system and processor: {way_out}";
    }
    /// The engine's archive could not be downloaded or read.
    CannotFetch {
        cannot_fetch(source, cause, url) = "cannot fetch {source}: {cause}. Try again, or download {url} on any machine and give that file with --from";
    }
    /// The archive is not that of a pinned build for this machine.
    WrongDigest {
        wrong_digest(source, found, wanted, url) = "this is not the engine's archive for this machine: {source} has the SHA-256 {found}, not {wanted}. Download {url} again, and give that file as it comes with --from";
    }
    /// The archive is damaged, lacks the program, or has a path that leaves it.
    BadArchive { bad_archive(cause) = "cannot unpack the archive: {cause}. Use an official build"; }
    /// The program in the archive does not start, or is not fit.
    BuildDoesNotRun {
        build_needs_newer_libraries(way_out, stderr) = "this build of the engine does not run here: it needs a newer libstdc++, as Ubuntu 22.04 has. Load a newer gcc and try again, or {way_out}. Its words were:\n{stderr}";
        build_does_not_run(way_out, cause) = "this build of the engine does not run here, so {way_out}. The cause: {cause}";
    }
    /// The program in the archive searches otherwise than it must.
    WrongFingerprint {
        wrong_fingerprint(name, found, wanted, way_out) = "this build searches otherwise than it must: {name} has the fingerprint {found}, not {wanted}. Instead, {way_out}";
    }
    /// The folder for engines cannot be written to.
    CannotInstall {
        no_data_folder() = "cannot install the engine: you have no data folder, so set HOME";
        cannot_install(folder, cause) = "cannot install the engine into {folder}: {cause}; make room there, or allow writing";
    }
}

/// The kind of the listed message that `message` was made from.
pub(super) fn kind_of(message: &str) -> ErrorKind {
    let fits = |template: &str| {
        let mut fixed_words = template.split(['{', '}']).step_by(2);
        let rest = message.strip_prefix(fixed_words.next()?)?;
        fixed_words.try_fold(rest, |rest, words| Some(rest.split_once(words)?.1)).map(drop)
    };
    MESSAGES.iter().find(|known| fits(known.1).is_some()).map_or(ErrorKind::Other, |known| known.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_in_a_refusal_makes_it_pass_for_another() {
        for (kind, template) in MESSAGES {
            for (_, users_text) in MESSAGES {
                let fixed_words = Vec::from_iter(template.split(['{', '}']).step_by(2));
                assert_eq!(kind_of(&fixed_words.join(users_text)), *kind, "{template}");
            }
        }
        assert_eq!(kind_of("not ours"), ErrorKind::Other);
    }
}
