//! Tests of the pages' HTML as text. `tests/browser` at the workspace's root tests the pages in a
//! browser.

use mbi_positions::{Pair, Sp, Space};
use mbi_records::{Budget, Convergence, Ending, Game, GameResult, GameSpec, Line, Score};
use mbi_report::{
    About, DownloadInfo, DrawPool, IllegalMove, IndexReport, PairEstimates, PairsReport, Part,
    RatedPair, ReportFile, ScoredStart, SelfPlay, Source, Sources, Start, StartConsensus, Topic,
};
use mbi_schedule::{Coverage, Standing};
use mbi_stats::{Correlation, RankBy, Slope, Tally, WhiteScore};

const BUDGET: Budget = Budget::of(1_000_000);

type Files = Result<Vec<ReportFile>, IllegalMove>;

fn index_report(about: &About, starts: impl IntoIterator<Item = Start>) -> IndexReport<'_> {
    IndexReport {
        about,
        budget: Some(BUDGET),
        rank_by: RankBy::default(),
        starts: starts.into_iter().collect(),
        consensus_sources: Vec::new(),
        convergence: Vec::new(),
    }
}

/// Renders a report of a search with three stages.
fn render_pairs(about: &About, explored: &[Standing<Pair>], rating: Vec<RatedPair>) -> Files {
    let space = Space::Full.size();
    let ladder = "1k:50,2k:50,1M:50".parse().unwrap();
    let last_stage = 2;
    let estimates =
        PairEstimates { values: vec![0; space], margins: [0; 2], ranks: Vec::new(), limits: "" };
    let report = PairsReport {
        about,
        coverage: Coverage::of(&ladder, explored.iter().copied()),
        last_stage,
        verified_nodes: BUDGET,
        explored,
        space,
        planned: space,
        hunt: None,
        rating,
        rating_total: explored.iter().filter(|standing| standing.stage == last_stage).count(),
        other_lines: Vec::new(),
        estimates,
        other_searches: Vec::new(),
    };
    report.render()
}

fn line(score: Score, pv: &str) -> Line {
    let mut line = Line::new(20, score, 900_000);
    line.pv = pv.into();
    line
}

fn start(number: u16, line: Option<Line>) -> Start {
    Start {
        sp: Sp::new(number).unwrap(),
        line,
        rank: None,
        mbi: None,
        full_budget_cp: None,
        sentence: String::new(),
        moves: None,
        consensus: None,
    }
}

fn ranked(number: u16, cp: i32, rank: f64, mbi: u8) -> Start {
    Start { rank: Some(rank), mbi: Some(mbi), ..start(number, Some(line(Score::Cp(cp), ""))) }
}

fn self_play(setting: &str, starts: Vec<ScoredStart>) -> SelfPlay {
    SelfPlay {
        move_nodes: BUDGET,
        setting: setting.into(),
        starts,
        samples_only_extremes: false,
        correlation: Correlation::bootstrap(&[], 100, 0),
        slope: Slope::default(),
        games: 1,
        distinct_games: 1,
        missing_games: 0,
        top_rated: Vec::new(),
        top_rated_score: None,
    }
}

fn download(file: &str) -> DownloadInfo {
    DownloadInfo {
        label: file.into(),
        remark: file.into(),
        topic: Topic::Results,
        bytes: 1,
        file: file.into(),
        copy: None,
    }
}

fn pair() -> Pair {
    "518/534".parse().unwrap()
}

fn playout(moves: &[(&str, Option<Score>)]) -> (Pair, Game) {
    let spec = GameSpec::Playout { move_nodes: BUDGET, plies: 2 };
    let moves = moves.iter().map(|(uci, score)| (uci.to_string(), *score)).collect();
    (pair(), Game::new(spec, moves, GameResult::Unfinished, Ending::PlyLimit))
}

/// Joins the HTML of all pages of a report.
fn pages(files: Files) -> String {
    let pages = files.unwrap().into_iter().filter(|file| file.name.ends_with(".html"));
    pages.map(|page| page.contents).collect()
}

/// Returns the pages' bodies without their data and scripts.
fn markup(pages: &str) -> String {
    pages.split("<body>").skip(1).map(|body| &body[..body.find("<script").unwrap()]).collect()
}

#[track_caller]
fn assert_contains(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "the page lacks {part:?}");
    }
}

#[track_caller]
fn assert_only_finite_numbers(page: &str) {
    for part in ["NaN", "inf%", ">inf", "+inf", "-inf"] {
        assert!(!markup(page).contains(part), "the page holds {part:?}");
    }
}

#[test]
fn every_text_from_the_caller_is_escaped() {
    let hostile = "</script><marquee \"hostile='1'>";
    let text = || hostile.to_owned();
    let about = About {
        engine: text(),
        fingerprint: text(),
        networks: vec![text()],
        options: text(),
        commands: vec![text()],
        commands_note: Some(text()),
        notes: vec![text()],
        limits: text(),
        heading: text(),
        sources: Sources {
            parts: vec![Source { part: Part::Values, origin: text(), remark: text() }],
            method_credit: text(),
        },
        downloads: vec![download(hostile)],
        pool: DrawPool { source: text(), ..DrawPool::default() },
        linked_folder: Some(text()),
        self_play: Some(self_play(hostile, Vec::new())),
        ..About::default()
    };
    for page in
        [pages(index_report(&about, []).render()), pages(render_pairs(&about, &[], Vec::new()))]
    {
        assert!(page.contains("&#60;/script&#62;&#60;marquee &#34;hostile"));
        assert!(!page.contains("<marquee") && !markup(&page).contains("\"hostile"));
        assert_eq!(page.matches("</script").count(), 2 * page.matches("<body>").count());
    }
}

#[test]
fn the_link_to_a_download_is_always_relative() {
    let about = About {
        downloads: vec![download("javascript:x"), download("my #1.csv")],
        ..About::default()
    };
    let page = pages(index_report(&about, []).render());
    assert_contains(&page, &[r#"href="./javascript%3Ax""#, r#"href="./my%20%231.csv""#]);
}

#[test]
fn empty_reports_say_so() {
    let about = &About::default();
    let index = pages(index_report(about, []).render());
    let pairs = pages(render_pairs(about, &[], Vec::new()));
    assert_contains(&index, &["No start has been searched yet."]);
    assert_contains(&pairs, &["No pair has been searched that deeply yet."]);
    for page in [index, pairs] {
        assert_only_finite_numbers(&page);
        assert!(!markup(&page).contains("<figure"));
    }
}

#[test]
fn a_partial_index_is_labelled_and_counts_only_values() {
    let mate = Some(line(Score::Mate(9), ""));
    let starts = [start(0, None), start(1, mate), ranked(2, 30, 2.0, 0), ranked(3, -7, 1.0, 100)];
    let page = pages(index_report(&About::default(), starts).render());
    assert_contains(&page, &["MBI of 2", ">+11.5<", ">-7 to +30<", ">#9</td>"]);
    let rows = ["3/3", "2/2", "0/0", "1/1"].map(|start| markup(&page).find(start).unwrap());
    assert!(rows.is_sorted(), "ranked starts come first");
}

#[test]
fn a_whole_index_is_not_labelled_and_ignores_the_input_order() {
    let about = &About::default();
    let start = |sp: Sp| ranked(sp.number(), 20, 480.5, 50);
    let forward = pages(index_report(about, Sp::all().map(start)).render());
    assert!(!forward.contains("MBI of"));
    assert!(forward == pages(index_report(about, Sp::all().rev().map(start)).render()));
}

#[test]
fn starts_with_the_same_rounded_consensus_are_ordered_by_the_unrounded_one() {
    let consensus = |order| {
        Some(StartConsensus { index: 99, range: "90–100".into(), bounds: 90..=100, order })
    };
    let starts = [(1, 1.0, 12.5), (2, 2.5, 12.25), (3, 2.5, 12.75)]
        .map(|(sp, rank, order)| Start { consensus: consensus(order), ..ranked(sp, 10, rank, 50) });
    let page = markup(&pages(index_report(&About::default(), starts).render()));
    assert!(["\"2/2", "\"1/1", "\"3/3"].map(|start| page.find(start).unwrap()).is_sorted());
    assert!(!page.contains(">=2<"), "places go by the consensus, in which none ties");
}

#[test]
fn the_first_ten_are_a_near_tie_only_if_their_ranges_overlap() {
    for (step, is_near_tie) in [(1, true), (2, false)] {
        let start = |place: u8| {
            let high = 100 - step * place;
            let consensus = StartConsensus {
                index: high,
                range: String::new(),
                bounds: high - 10..=high,
                order: place.into(),
            };
            Start { consensus: Some(consensus), ..ranked(place.into(), 10, 1.0, 50) }
        };
        let page = markup(&pages(index_report(&About::default(), (0..12).map(start)).render()));
        assert_eq!(page.contains("near tie"), is_near_tie);
    }
}

#[test]
fn missing_and_extreme_figures_print_no_nan_or_infinity() {
    let scored = [0, 1].map(|draws| {
        let tally = Tally { draws, ..Tally::default() };
        ScoredStart {
            start: pair(),
            eval_cp: 5,
            score: WhiteScore::of(tally),
            distinct_games: draws,
        }
    });
    let playouts = vec![playout(&[]), playout(&[("e2e4", Some(Score::Mate(3))), ("e7e5", None)])];
    let about =
        About { self_play: Some(self_play("", scored.into())), playouts, ..About::default() };
    let mut report =
        index_report(&about, [ranked(0, i32::MIN, 2.0, 0), ranked(1, i32::MAX, 1.0, 100)]);
    report.convergence.push(Convergence {
        nodes: BUDGET,
        positions: 2,
        median_cp: None,
        median_change_cp: None,
        median_change_mbi: Some(0.0),
        spearman: Some(f64::NAN),
    });
    let page = pages(report.render());
    assert_only_finite_numbers(&page);
    assert_contains(&page, &["95% interval –", "playout=1", "playout=2"]);
    assert_eq!(page.matches("518/534: +5, scored").count(), 1);
}

#[test]
fn the_funnel_counts_deeper_stages_too() {
    let standing = |(index, pair)| {
        let stage = if index < 30 { 2 } else { 1 };
        let cp = if index % 4 == 0 { 0 } else { 99 };
        Standing::new(pair, stage, Some(cp))
    };
    let explored: Vec<_> = Space::Full.pairs().take(2_030).enumerate().map(standing).collect();
    let best =
        RatedPair { pair: explored[0].item, nodes: BUDGET, line: line(Score::Cp(0), "e2e4") };
    assert_contains(
        &pages(render_pairs(&About::default(), &explored, vec![best])),
        &[
            "<span>2,030</span>",
            "<td>2,000</td><td>500</td><td>1,500</td><td>0</td>",
            "shows 1 of 30",
        ],
    );
}

#[test]
fn all_pairs_stay_under_ten_megabytes_whatever_their_values() {
    let explored: Vec<_> =
        Space::Full.pairs().map(|pair| Standing::new(pair, 0, Some(i32::MIN))).collect();
    let files = render_pairs(&About::default(), &explored, Vec::new()).unwrap();
    assert!(files.iter().map(|file| file.contents.len()).sum::<usize>() < 10_000_000);
}

#[test]
fn an_illegal_line_is_refused() {
    let illegal = start(518, Some(line(Score::Cp(0), "e2e4 e2e4")));
    let error = index_report(&About::default(), [illegal]).render().unwrap_err();
    assert!(error.to_string().starts_with("ply 2 of a line from 518/518"), "{error}");
}
