//! A UCI engine that answers at once, for tests of faults and of scale. It plays legal moves, and
//! makes up its scores from a hash of the position.
//!
//! Each argument is a switch of the form `name=value`, which a test passes with `--engine-arg`.
//!
//! | Switch | Effect |
//! |---|---|
//! | `name` | Sets the name that the engine reports |
//! | `salt` | Changes every score, and so the engine's fingerprint |
//! | `salt-file` | Reads the salt from a file, which a test may change between two starts |
//! | `style=hides-limit` | Reports few iterations, and no last line at the node limit |
//! | `fault` | Misbehaves in one of the ways below |
//! | `nodes` | Limits the fault to searches of this budget. Otherwise the probe already meets it |
//! | `once` | Names a file to create when the fault strikes. While that file exists, searches are sound |
//! | `load-ms`, `search-ms` | Sets the time that the handshake or a search takes |
//! | `log` | Names a file to which each command is appended |
//!
//! | Fault | The engine |
//! |---|---|
//! | `no-chess960`, `no-multipv` | Lacks that option |
//! | `ignores-multipv` | Prints one line, however many are asked for |
//! | `drops-moves` | Ignores the moves after a FEN |
//! | `exits`, `complains` | Ends in a search, with its reason on stderr or in an `info string` |
//! | `freezes`, `falls-silent` | Stops for ever, or for a second and a half |
//! | `endless-line`, `floods-stderr` | Prints a line without end, or megabytes on stderr |
//! | `runs-on`, `answers-early`, `answers-at-once` | Searches far too many nodes, half of them, or 30 |
//! | `illegal-variation`, `no-move` | Ends its variation with an illegal move, or gives no best move |
//! | `remembers`, `miscounts` | Adds the number of its searches to each score, or adds one |
//! | `mates`, `only-bounds`, `no-wdl` | Gives only mates, only bounds, or no win, draw and loss |
//! | `absurd-score`, `absurd-wdl`, `no-number` | Gives a score that makes no sense |

use std::{
    collections::HashMap,
    env,
    fs::{self, File},
    io::{self, BufWriter, Write},
    process, thread,
    time::Duration,
};

use shakmaty::{CastlingMode, Chess, Move, Position, fen::Fen, uci::UciMove};

/// The length of each variation, in plies.
const VARIATION_LENGTH: u8 = 12;

fn main() -> io::Result<()> {
    let mut engine = Engine::new(read_switches()?);
    let mut log = match engine.switches.get("log") {
        Some(path) => Some(File::options().append(true).create(true).open(path)?),
        None => None,
    };

    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let line = line?;
        if let Some(log) = &mut log {
            writeln!(log, "{line}")?;
        }

        let (command, arguments) = line.split_once(' ').unwrap_or((&line, ""));
        match command {
            "uci" => engine.introduce(&mut out)?,
            "isready" => writeln!(out, "readyok")?,
            "setoption" => engine.set_option(arguments),
            "position" => engine.set_position(arguments),
            "go" => {
                let budget = arguments.trim_start_matches("nodes ").parse().unwrap();
                engine.search(budget, &mut out)?;
            }
            "quit" => break,
            _ => {}
        }
        out.flush()?;
    }
    Ok(())
}

fn read_switches() -> io::Result<HashMap<String, String>> {
    let mut switches = HashMap::new();
    for argument in env::args() {
        if let Some((name, value)) = argument.split_once('=') {
            switches.insert(name.to_owned(), value.to_owned());
        }
    }
    if let Some(file) = switches.get("salt-file") {
        let salt = fs::read_to_string(file)?;
        switches.insert("salt".into(), salt);
    }
    Ok(switches)
}

struct Engine {
    switches: HashMap<String, String>,
    position: Chess,
    /// A hash of the salt and the last `position` command, from which all scores and moves follow.
    position_hash: u64,
    search_count: u64,
    multi_pv: usize,
}

impl Engine {
    fn new(switches: HashMap<String, String>) -> Self {
        Self { switches, position: Chess::new(), position_hash: 0, search_count: 0, multi_pv: 1 }
    }

    /// Returns a switch's value, or an empty string if the switch was not given.
    fn switch(&self, name: &str) -> &str {
        self.switches.get(name).map_or("", String::as_str)
    }

    /// Sleeps for as many milliseconds as `switch` says, if it was given.
    fn pause(&self, switch: &str) {
        if let Ok(millis) = self.switch(switch).parse() {
            thread::sleep(Duration::from_millis(millis));
        }
    }

    /// Answers `uci`. Some lines end in CR LF and one is not UTF-8, which a client must tolerate.
    fn introduce(&self, out: &mut impl Write) -> io::Result<()> {
        self.pause("load-ms");
        out.write_all(b"A banner that is not UTF-8: \xff\xfe\r\n")?;
        writeln!(out, "id name {}", self.switches.get("name").map_or("Fake", String::as_str))?;

        for (name, default, max) in
            [("Threads", 1, 8), ("Hash", 16, 1024), ("MultiPV", 1, 9), ("Style", 0, 9)]
        {
            if name == "MultiPV" && self.switch("fault") == "no-multipv" {
                continue;
            }
            writeln!(out, "option name {name} type spin default {default} min 0 max {max}\r")?;
        }
        if self.switch("fault") != "no-chess960" {
            writeln!(out, "option name UCI_Chess960 type check default false")?;
        }
        writeln!(out, "uciok")
    }

    fn set_option(&mut self, arguments: &str) {
        if let Some(value) = arguments.strip_prefix("name MultiPV value ") {
            self.multi_pv = value.parse().unwrap();
        }
    }

    fn set_position(&mut self, arguments: &str) {
        let fen_and_moves = arguments.trim_start_matches("fen ");
        let (fen, moves) = fen_and_moves.split_once(" moves ").unwrap_or((fen_and_moves, ""));
        self.position = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap();
        if self.switch("fault") != "drops-moves" {
            for uci in moves.split_whitespace() {
                let legal = uci.parse::<UciMove>().unwrap().to_move(&self.position).unwrap();
                self.position.play_unchecked(legal);
            }
        }

        let salt_hash = hash(1, self.switch("salt").as_bytes());
        self.position_hash = hash(salt_hash, arguments.as_bytes());
    }

    /// Returns the fault that strikes a search of this budget, or an empty string if none does.
    fn fault_at(&self, budget: u64) -> &str {
        if self.switch("nodes").parse::<u64>().is_ok_and(|nodes| nodes != budget) {
            return "";
        }
        // Only one process can create the file, so the fault strikes once among all the workers.
        if self.switches.get("once").is_some_and(|marker| File::create_new(marker).is_err()) {
            return "";
        }
        self.switch("fault")
    }

    /// Returns a mate by castling if there is one, as the probe demands, and otherwise arbitrary moves.
    fn variation(&self) -> Vec<String> {
        for candidate in self.position.legal_moves() {
            if candidate.is_castle()
                && self.position.clone().play(candidate).unwrap().is_checkmate()
            {
                return vec![to_uci(candidate)];
            }
        }

        let mut position = self.position.clone();
        let mut variation = Vec::new();
        for ply in 0..VARIATION_LENGTH {
            let moves = position.legal_moves();
            if moves.is_empty() {
                break;
            }
            let chosen = moves[hash(self.position_hash, &[ply]) as usize % moves.len()];
            position.play_unchecked(chosen);
            variation.push(to_uci(chosen));
        }
        variation
    }

    /// Returns the first moves of the MultiPV lines after the best one.
    fn other_moves(&self, best: Option<&String>) -> Vec<String> {
        let lines = if self.switch("fault") == "ignores-multipv" { 1 } else { self.multi_pv };
        self.position
            .legal_moves()
            .into_iter()
            .map(to_uci)
            .filter(|uci| Some(uci) != best)
            .take(lines - 1)
            .collect()
    }

    /// Answers `go nodes`.
    fn search(&mut self, budget: u64, out: &mut impl Write) -> io::Result<()> {
        self.search_count += 1;
        self.pause("search-ms");
        let fault = self.fault_at(budget);
        misbehave_as_a_process(fault, out)?;

        let mut variation = self.variation();
        if fault == "illegal-variation" {
            variation.push("a1a1".into());
        }
        let node_limit = match fault {
            // Leave room for the last iteration, which can multiply the nodes by 12.
            "runs-on" => u64::MAX / 12,
            "answers-at-once" => 30,
            "answers-early" => budget / 2,
            _ => budget,
        };
        self.print_iterations(&variation, node_limit, fault, out)?;

        match variation.first() {
            Some(best) if fault != "no-move" => writeln!(out, "bestmove {best}"),
            _ => writeln!(out, "bestmove (none)"),
        }
    }

    /// Prints the `info` lines of a search that stops at `node_limit`.
    fn print_iterations(
        &self,
        variation: &[String],
        node_limit: u64,
        fault: &str,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let error_cp = match fault {
            "remembers" => self.search_count as i64,
            "miscounts" => 1,
            _ => 0,
        };
        // A position is worth -90 to 149 cp, and each later line is worth 2 to 18 cp less.
        let position_cp = (self.position_hash % 240) as i64 - 90 + error_cp;
        let loss_per_line = 2 + self.position_hash as i64 % 17;
        let pv = variation.join(" ");
        let other_moves = self.other_moves(variation.first());

        // Some engines print no last line at the limit, and may have been silent for long by then.
        let hides_limit = self.switch("style") == "hides-limit";
        let mut depth = 1_u8;
        let mut nodes = 20;
        while nodes < node_limit {
            let noise_cp = (hash(self.position_hash, &[depth, 0]) % 21) as i64 - 10;
            let mut cp = position_cp + noise_cp;
            let score = format_score(cp, fault);
            writeln!(
                out,
                "info depth {depth} seldepth 20 multipv 1 score {score} nodes {nodes} nps 1 time 1 pv {pv}"
            )?;
            for (number, uci) in (2..).zip(&other_moves) {
                cp -= loss_per_line;
                writeln!(
                    out,
                    "info depth {depth} multipv {number} score cp {cp} nodes {nodes} pv {uci}"
                )?;
            }

            depth += 1;
            nodes = if hides_limit { nodes * 12 } else { nodes * 9 / 5 };
        }

        if !hides_limit {
            writeln!(
                out,
                "info depth 99 multipv 1 score cp 999 upperbound nodes {node_limit} pv {pv}"
            )?;
        }
        Ok(())
    }
}

/// Acts out the faults that concern the process and its streams, and not the result of a search.
fn misbehave_as_a_process(fault: &str, out: &mut impl Write) -> io::Result<()> {
    match fault {
        "exits" => {
            eprintln!("{}\nout of cheese", "noise ".repeat(500_000));
            process::exit(3);
        }
        "complains" => {
            writeln!(out, "info string ERROR: the network is missing")?;
            out.flush()?;
            process::exit(1);
        }
        "freezes" => loop {
            thread::park();
        },
        "endless-line" => loop {
            out.write_all(b"info ")?;
        },
        "floods-stderr" => eprintln!("{}", "noise ".repeat(500_000)),
        "falls-silent" => thread::sleep(Duration::from_millis(1500)),
        _ => {}
    }
    Ok(())
}

/// Returns what follows `score` in the `info` line of the best move.
fn format_score(cp: i64, fault: &str) -> String {
    match fault {
        "mates" => "mate 9".into(),
        "absurd-score" => format!("cp {}", i32::MIN),
        "absurd-wdl" => format!("cp {cp} wdl 60000 0 0"),
        "no-number" => "cp nan".into(),
        "only-bounds" => format!("cp {cp} lowerbound"),
        "no-wdl" => format!("cp {cp}"),
        _ => format!("cp {cp} wdl {}", format_wdl(cp)),
    }
}

/// Returns the wins, draws and losses per thousand games. The draws fall from 95% by half a per cent
/// for each centipawn, down to 10%.
fn format_wdl(cp: i64) -> String {
    let decisive = (50 + 5 * cp.abs()).min(900);
    let wins = if cp < 0 { 10 } else { decisive - 10 };
    format!("{wins} {} {}", 1000 - decisive, decisive - wins)
}

fn to_uci(chess_move: Move) -> String {
    chess_move.to_uci(CastlingMode::Chess960).to_string()
}

/// A quick hash that is the same on every platform and in every release of Rust.
fn hash(seed: u64, bytes: &[u8]) -> u64 {
    let mut state = seed;
    for byte in bytes {
        state = (state ^ u64::from(*byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
    state >> 8
}
