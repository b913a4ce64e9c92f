//! Which of the shared flags each command uses.
//!
//! Every command takes them all, as it did in 1.0.0. Its help lists only those that it uses, and
//! one that it was given and has no use for gets a note.

use clap::{Arg, ArgMatches, Command, parser::ValueSource};

const EVERY_COMMAND: &[&str] = &["quiet", "verbose"];
const FOLDER: &[&str] = &["dir"];
const BUILTIN: &[&str] = &["builtin"];
const ENGINE: &[&str] = &["engine", "engine_arg", "engine_timeout", "hash", "option"];
const WORKERS: &[&str] = &["workers"];
const READING: &[&str] = &["reading"];
const RANKING: &[&str] = &["rank_by"];
const BUDGET: &[&str] = &["at"];
const CONSENSUS: &[&str] = &["consensus"];
const JSON: &[&str] = &["json"];

/// What decides how `show` and `moves` work. Their help lists the flags of every way.
#[derive(Clone, Copy)]
struct Given {
    position: bool,
    nodes: bool,
}

const EVERY_WAY: [Given; 3] = [
    Given { position: true, nodes: false },
    Given { position: true, nodes: true },
    Given { position: false, nodes: true },
];

fn uses(command: &str, given: Given, flag: &str) -> bool {
    let groups: &[&[&str]] = match command {
        "show" if given.nodes => &[ENGINE, READING, JSON],
        "moves" if !given.position => &[FOLDER, ENGINE, WORKERS, JSON],
        "moves" if given.nodes => &[ENGINE, JSON],
        "moves" => &[FOLDER, BUILTIN, JSON],
        "run" | "deepen" | "hunt" => &[FOLDER, ENGINE, WORKERS, READING, RANKING, JSON],
        "validate" => &[FOLDER, ENGINE, WORKERS, READING, RANKING, BUDGET, JSON],
        "verify" => &[FOLDER, BUILTIN, ENGINE, WORKERS, READING, BUDGET, JSON],
        "playout" | "replay" => &[FOLDER, BUILTIN, ENGINE, JSON],
        "repair" => &[FOLDER, ENGINE, JSON],
        "task" => &[FOLDER, ENGINE, WORKERS],
        "engine" => &[ENGINE, JSON],
        "merge" | "withdraw" => &[FOLDER, JSON],
        "status" | "rating" => &[FOLDER, BUILTIN, JSON],
        "combine" => &[READING, RANKING, BUDGET, JSON],
        "show" | "export" | "draw" | "event" | "event new" | "report" | "games" => {
            &[FOLDER, BUILTIN, READING, RANKING, BUDGET, CONSENSUS, JSON]
        }
        "compare" => &[FOLDER, BUILTIN, READING, BUDGET, JSON],
        "positions" | "ranks" | "event draw" | "event void" | "event extend" | "event check"
        | "event sheet" => &[JSON],
        "completions" | "man" => &[],
        "convergence" => &[FOLDER, BUILTIN, READING, RANKING, BUDGET, JSON],
        // Every start of a program comes through here for all its commands, so any test finds this.
        _ => unreachable!("flag_use.rs must say which shared flags `{command}` uses"),
    };
    EVERY_COMMAND.contains(&flag) || groups.iter().any(|group| group.contains(&flag))
}

fn shared_flags(program: &Command) -> Vec<Arg> {
    program.get_arguments().filter(|flag| flag.is_global_set()).cloned().collect()
}

/// The program, with the flags that a command does not use hidden from its help.
pub(crate) fn hide_unused(program: Command) -> Command {
    let shared = shared_flags(&program);
    program.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        hide_in(command, &name, &shared).mut_subcommands(|inner| {
            let name = format!("{name} {}", inner.get_name());
            hide_in(inner, &name, &shared)
        })
    })
}

fn hide_in(command: Command, name: &str, shared: &[Arg]) -> Command {
    let is_unused =
        |flag: &&Arg| !EVERY_WAY.iter().any(|way| uses(name, *way, flag.get_id().as_str()));
    // A command's own copy of a flag takes the place of the program's.
    command.args(shared.iter().filter(is_unused).map(|flag| flag.clone().hide(true)))
}

/// A note on the flags that were given and that the command does not use.
pub(crate) fn note_on_unused(program: &Command, given: &ArgMatches) -> Option<String> {
    let (command, own) = given.subcommand()?;
    let full_name =
        own.subcommand_name().map_or(command.into(), |inner| format!("{command} {inner}"));
    let command = full_name.as_str();
    let has = |id| own.try_contains_id(id).unwrap_or(false);
    let way = Given { position: has("words"), nodes: has("nodes") };
    let is_unused = |flag: &Arg| {
        let id = flag.get_id().as_str();
        given.value_source(id) == Some(ValueSource::CommandLine) && !uses(command, way, id)
    };
    let unused = shared_flags(program).into_iter().filter(is_unused);
    let names: Vec<String> =
        unused.filter_map(|flag| Some(format!("--{}", flag.get_long()?))).collect();
    (!names.is_empty()).then(|| {
        let when = match command {
            "show" | "moves" if way.position && way.nodes => " with --nodes",
            "show" | "moves" if way.position => " without --nodes",
            _ => "",
        };
        format!("`{command}` has no use for {}{when}", names.join(" or "))
    })
}
