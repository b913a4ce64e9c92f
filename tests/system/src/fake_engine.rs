//! A UCI engine that answers at once, for tests of faults and of scale. It plays legal moves and
//! makes up its scores from a hash of the position.
//!
//! Each argument is `switch=value`:
//!
//! - `name`: what it calls itself. `salt`: changes every score, and so the fingerprint.
//! - `salt-file`: as `salt`, from a file that may change between two starts.
//! - `style=hides-limit`: it reports only finished iterations, and few of them.
//! - `fault`: one of the words matched below. It strikes the probe unless `nodes` is given.
//! - `nodes`: the fault strikes only searches of this budget.
//! - `once`: a file that it creates when the fault strikes. While that exists, there is no fault.
//! - `load-ms`, `search-ms`: time to take. `log`: a file that gets each command.

use std::{
    collections::HashMap,
    env,
    fs::File,
    io::{self, BufWriter, Write},
    process, thread,
    time::Duration,
};

use shakmaty::{CastlingMode, Chess, Position, fen::Fen, uci::UciMove};

struct Engine {
    switches: HashMap<String, String>,
    position: Chess,
    position_hash: u64,
    searches: u64,
    lines: usize,
}

fn main() -> io::Result<()> {
    let switch = |arg: String| arg.split_once('=').map(|(key, value)| (key.into(), value.into()));
    let switches = env::args().filter_map(switch).collect();
    let mut engine =
        Engine { switches, position: Chess::new(), position_hash: 0, searches: 0, lines: 1 };
    if let Some(salt) = engine.switches.get("salt-file").map(std::fs::read_to_string) {
        engine.switches.insert("salt".into(), salt?);
    }
    let open_log = |path| File::options().append(true).create(true).open(path);
    let mut log = engine.switches.get("log").map(open_log).transpose()?;
    let mut out = BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let line = line?;
        log.iter_mut().try_for_each(|log| writeln!(log, "{line}"))?;
        match line.split_once(' ').unwrap_or((&line, "")) {
            ("uci", _) => engine.introduce(&mut out)?,
            ("quit", _) => break,
            ("isready", _) => writeln!(out, "readyok")?,
            ("setoption", rest) if let Some(lines) = rest.strip_prefix("name MultiPV value ") => {
                engine.lines = lines.parse().unwrap();
            }
            ("position", rest) => engine.set_position(rest),
            ("go", rest) => {
                engine.search(rest.trim_start_matches("nodes ").parse().unwrap(), &mut out)?
            }
            _ => {}
        }
        out.flush()?;
    }
    Ok(())
}

fn mix(seed: u64, bytes: &[u8]) -> u64 {
    let step = |hash: u64, byte: &u8| {
        (hash ^ u64::from(*byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    };
    bytes.iter().fold(seed, step) >> 8
}

/// The draws fall by half a per cent for each centipawn, down to one in ten.
fn wdl(cp: i64) -> String {
    let decided = (50 + 5 * cp.abs()).min(900);
    let [win, loss] = if cp < 0 { [10, decided - 10] } else { [decided - 10, 10] };
    format!("{win} {} {loss}", 1000 - decided)
}

fn sleep_for_ever() -> ! {
    loop {
        thread::park();
    }
}

impl Engine {
    fn switch(&self, name: &str) -> &str {
        self.switches.get(name).map_or("", String::as_str)
    }

    fn pause(&self, switch: &str) {
        if let Ok(millis) = self.switch(switch).parse() {
            thread::sleep(Duration::from_millis(millis));
        }
    }

    fn introduce(&self, out: &mut impl Write) -> io::Result<()> {
        self.pause("load-ms");
        out.write_all(b"A banner that is not UTF-8: \xff\xfe\r\n")?;
        writeln!(out, "id name {}", self.switches.get("name").map_or("Fake", String::as_str))?;
        for (name, default, max) in
            [("Threads", 1, 8), ("Hash", 16, 1024), ("MultiPV", 1, 9), ("Style", 0, 9)]
        {
            if name != "MultiPV" || self.switch("fault") != "no-multipv" {
                writeln!(out, "option name {name} type spin default {default} min 0 max {max}\r")?;
            }
        }
        if self.switch("fault") != "no-chess960" {
            writeln!(out, "option name UCI_Chess960 type check default false")?;
        }
        writeln!(out, "uciok")
    }

    fn set_position(&mut self, text: &str) {
        let (fen, moves) =
            text.trim_start_matches("fen ").split_once(" moves ").unwrap_or((&text[4..], ""));
        self.position = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960).unwrap();
        for uci in moves
            .split_whitespace()
            .filter(|_| self.switches.get("fault").is_none_or(|f| f != "drops-moves"))
        {
            let legal = uci.parse::<UciMove>().unwrap().to_move(&self.position).unwrap();
            self.position.play_unchecked(legal);
        }
        self.position_hash = mix(mix(1, self.switch("salt").as_bytes()), text.as_bytes());
    }

    fn fault_at(&self, budget: u64) -> &str {
        let strikes = self.switch("nodes").parse().ok().is_none_or(|nodes: u64| nodes == budget)
            && self.switches.get("once").is_none_or(|marker| File::create_new(marker).is_ok());
        if strikes { self.switch("fault") } else { "" }
    }

    /// A mate if there is one, as the probe demands, and otherwise a dozen arbitrary moves.
    fn variation(&self) -> Vec<String> {
        let mut position = self.position.clone();
        let uci = |chosen: &shakmaty::Move| chosen.to_uci(CastlingMode::Chess960).to_string();
        let mates = |m: &&shakmaty::Move| {
            m.is_castle() && position.clone().play(**m).unwrap().is_checkmate()
        };
        if let Some(mate) = position.legal_moves().iter().find(mates) {
            return vec![uci(mate)];
        }
        let next = |ply| {
            let moves = position.legal_moves();
            let chosen =
                moves.get(mix(self.position_hash, &[ply]) as usize % moves.len().max(1))?;
            position.play_unchecked(*chosen);
            Some(uci(chosen))
        };
        (0..12).map_while(next).collect()
    }

    /// The first moves of the lines after the best.
    fn other_moves(&self, best: Option<&String>) -> Vec<String> {
        let legal = self.position.legal_moves();
        let ucis = legal.iter().map(|one| one.to_uci(CastlingMode::Chess960).to_string());
        let lines = if self.switch("fault") == "ignores-multipv" { 1 } else { self.lines };
        ucis.filter(|uci| Some(uci) != best).take(lines - 1).collect()
    }

    fn search(&mut self, budget: u64, out: &mut impl Write) -> io::Result<()> {
        self.searches += 1;
        self.pause("search-ms");
        let (mut moves, mut end, mut shift) = (self.variation(), budget, 0);
        let fault = self.fault_at(budget);
        match fault {
            "exits" => {
                eprintln!("{}\nout of cheese", "noise ".repeat(500_000));
                process::exit(3);
            }
            "complains" => {
                writeln!(out, "info string ERROR: the network is missing").and(out.flush())?;
                process::exit(1);
            }
            "freezes" => sleep_for_ever(),
            "endless-line" => loop {
                out.write_all(b"info ")?;
            },
            "floods-stderr" => eprintln!("{}", "noise ".repeat(500_000)),
            "falls-silent" => thread::sleep(Duration::from_millis(1500)),
            "runs-on" => end = u64::MAX / 4,
            "answers-at-once" => end = 30,
            "answers-early" => end = budget / 2,
            "illegal-variation" => moves.push("a1a1".into()),
            "remembers" => shift = self.searches as i64,
            "miscounts" => shift = 1,
            _ => {}
        }

        let (pv, base) = (moves.join(" "), (self.position_hash % 240) as i64 - 90 + shift);
        // Some engines print no last line at the limit, and may have been silent for long by then.
        let hides_limit = self.switch("style") == "hides-limit";
        let growth = if hides_limit { 60 } else { 9 };
        let nodes_by_depth = std::iter::successors(Some(20), |nodes| Some(nodes * growth / 5));
        let (others, step) = (self.other_moves(moves.first()), 2 + self.position_hash as i64 % 17);
        for (depth, nodes) in (1_u8..).zip(nodes_by_depth).take_while(|(_, nodes)| *nodes < end) {
            let cp = base + (mix(self.position_hash, &[depth, 0]) % 21) as i64 - 10;
            let score = match fault {
                "mates" => "mate 9".into(),
                "absurd-score" => format!("cp {}", i32::MIN),
                "absurd-wdl" => format!("cp {cp} wdl 60000 0 0"),
                "no-number" => "cp nan".into(),
                "only-bounds" => format!("cp {cp} lowerbound"),
                "no-wdl" => format!("cp {cp}"),
                _ => format!("cp {cp} wdl {}", wdl(cp)),
            };
            writeln!(
                out,
                "info depth {depth} seldepth 20 multipv 1 score {score} nodes {nodes} nps 1 time 1 pv {pv}"
            )?;
            for (place, uci) in (1..).zip(&others) {
                let (number, cp) = (place + 1, cp - place * step);
                writeln!(
                    out,
                    "info depth {depth} multipv {number} score cp {cp} nodes {nodes} pv {uci}"
                )?;
            }
        }
        if !hides_limit {
            writeln!(out, "info depth 99 multipv 1 score cp 999 upperbound nodes {end} pv {pv}")?;
        }
        writeln!(
            out,
            "bestmove {}",
            moves.first().filter(|_| fault != "no-move").map_or("(none)", String::as_str)
        )
    }
}
