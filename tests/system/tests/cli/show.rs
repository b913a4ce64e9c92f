//! `show` answers at a glance.

use crate::support::{Scratch, assert_has, expect_exit};

#[track_caller]
fn assert_fits_a_terminal(text: &str) {
    assert!(text.lines().count() < 24, "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn a_start_fits_80_by_24_from_every_source() {
    let scratch = Scratch::with_inputs();
    scratch.ok("mbi-eval combine quick-5k.csv quick-6k.csv -o joined.csv");
    let starts = scratch.json("mbi-eval ranking");
    let most_moves = starts.as_array().unwrap().iter().max_by_key(|row| row["good_moves"].as_u64());
    let most_moves = most_moves.unwrap()["sp"].to_string();
    scratch.ok(&format!("mbi-eval run --nodes 5k --sp 0,80,518,{most_moves}"));
    for source in ["", "--dir mbi-run", "--table quick-24k.csv --consensus joined.csv"] {
        for sp in ["0", "80", "518", &most_moves] {
            assert_fits_a_terminal(&scratch.ok(&format!("mbi-eval show {sp} {source}")));
        }
    }
}

#[test]
fn a_pair_fits_80_by_24_from_every_source() {
    let scratch = Scratch::with_flags(&[]);
    scratch.write("pairs.csv", "pair,eval_cp,nodes\n123/777,-105,128M\n1/3,-40,128M\n");
    for source in ["", "--table pairs.csv"] {
        for pair in ["123/777", "518/518", "605/276", "959/0"] {
            assert_fits_a_terminal(&scratch.ok(&format!("mbi-asym show {pair} {source}")));
        }
    }
}

#[test]
fn the_details_add_to_the_text_and_change_no_field() {
    let scratch = Scratch::with_flags(&[]);
    for command in ["mbi-eval show 80", "mbi-asym show 605/276"] {
        let short = scratch.ok(command);
        let long = scratch.ok(&format!("{command} --details"));
        assert_eq!(short.lines().next(), long.lines().next());
        for label in ["Variation", "Mirror", "Hash=256"] {
            assert!(!short.contains(label), "{short}");
            assert_has(&long, label);
        }
        assert_eq!(scratch.json(command), scratch.json(&format!("{command} --details")));
    }
}

#[test]
fn the_board_has_colours_only_where_they_are_wanted() {
    let scratch = Scratch::with_flags(&[]);
    let shown = |variables: &[&str]| {
        let mut command = scratch.command("mbi-eval show 518");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.envs(variables.iter().map(|name| (name, "1")));
        expect_exit(0, "show", &command.output().unwrap()).0
    };
    let plain = shown(&[]);
    assert!(!plain.contains('\x1b'));
    assert_eq!(shown(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);

    let coloured = shown(&["CLICOLOR_FORCE"]);
    let first_rank = coloured.lines().find(|line| line.starts_with("  1  ")).unwrap();
    let backgrounds =
        first_rank.split("[48;5;").skip(1).map(|rest| rest.split('m').next().unwrap());
    let backgrounds = Vec::from_iter(backgrounds.map(|colour| colour.parse::<u8>().unwrap()));
    assert_eq!(backgrounds.len(), 8);
    assert!(backgrounds[0] < backgrounds[7], "a1 is dark, and h1 is light");
}
