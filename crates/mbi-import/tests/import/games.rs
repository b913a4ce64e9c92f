//! PGN, and files in archives.

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use mbi_import::{GameFiles, NoStart, PgnGame};
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

/// A game of each kind that the reader tells apart.
const SAMPLE_GAMES: &str = include_str!("../files/games.pgn");

fn all_games(path: &Path, _: &ReadOptions) -> Result<Vec<PgnGame>, ImportError> {
    let mut games = Vec::new();
    GameFiles::new(1).read(path, |game, _| games.push(game)).map(|_| games)
}

/// Describes each game of a file by its start and its result.
fn summarise(bytes: &[u8]) -> Vec<String> {
    let words = |game: &PgnGame| {
        let start = game.start.map_or_else(|cause| format!("{cause:?}"), |start| start.to_string());
        format!("{start} {}{}", game.result, if game.is_broken { " broken" } else { "" })
    };
    read_bytes(all_games, bytes, "").unwrap().iter().map(words).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut writer = GzEncoder::new(Vec::new(), Compression::fast());
    writer.write_all(bytes).and_then(|()| writer.finish()).unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Packs `bytes` as two gzip members, as zstd with and without a skippable frame, and as a zip file
/// from macOS.
fn packed(bytes: &[u8]) -> [Vec<u8>; 4] {
    let zstd = zstd::encode_all(bytes, 1).unwrap();
    let (first, rest) = bytes.split_at(bytes.len() / 2);
    [
        [gzip(first), gzip(rest)].concat(),
        [&b"\x50\x2a\x4d\x18\x00\x00\x00\x00"[..], &zstd].concat(),
        zstd,
        zip(&[("a/__MACOSX/._file", b"\0"), ("a/file", bytes)]),
    ]
}

#[test]
fn each_kind_of_game_reads_alike_however_the_file_was_saved() {
    let expected = [
        "0/0 1-0",
        "0/0 0-1",
        "0/0 1/2-1/2",
        "80/80 1-0",
        "80/80 1-0",
        "80/80 0-1",
        "518/518 1/2-1/2",
        "959/959 1-0",
        "518/534 0-1",
        "Classical 1-0",
        "OtherVariant 1-0",
        "0/0 *",
        "NoCastling 1-0",
        "OtherPosition 1-0",
    ];
    let utf_16 =
        format!("\u{feff}{SAMPLE_GAMES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = SAMPLE_GAMES
        .replace("\"A\"", "\"M~ller, \"Al\"\"")
        .bytes()
        .map(|b| if b == b'~' { 0xfc } else { b })
        .collect();
    let texts = [
        SAMPLE_GAMES.into(),
        SAMPLE_GAMES.replace("[Black \"B\"]", "[Black \"B\"] late\nsee above"),
        format!("\u{feff}{}", SAMPLE_GAMES.replace('\n', "\r\n")),
        SAMPLE_GAMES.replace("[Black \"B\"]", "[Black \"B\"] 54 minutes late"),
        SAMPLE_GAMES.replace('\n', "\r"),
        SAMPLE_GAMES.replace("\n\n", "\n").replace("[Event", "\u{feff}[Event"),
        SAMPLE_GAMES.replace("]\n[", "] [").replace("1. ", "; {\n1. "),
        format!("Games of our club\n% {{\n{}", SAMPLE_GAMES.replace("\n[", "\n  [ ")),
    ];
    let saved = texts.map(String::into_bytes).into_iter().chain([utf_16, latin_1]);
    for (index, bytes) in saved.chain(packed(SAMPLE_GAMES.as_bytes())).enumerate() {
        assert_eq!(summarise(&bytes), expected, "{index}");
    }
}

#[test]
fn a_comment_that_is_never_closed_breaks_only_its_own_game() {
    let game = |moves: &str| {
        format!("[Event \"x\"]\n[Variant \"Chess960\"]\n[Result \"1-0\"]\n\n{moves} 1-0\n\n")
    };
    let open = game("1. e4 { oops");
    let plain = game("1. e4");
    let closed = game("1. e4 { fine }");
    let quoting = game("1. e4 { as in\n\n[Event \"y\"]\n[Result \"0-1\"]\n}");
    for later in [&plain, &closed, &quoting] {
        for count in [0, 1, 3000] {
            let games =
                summarise([plain.clone(), open.clone(), later.repeat(count)].concat().as_bytes());
            assert_eq!(games[..2], ["518/518 1-0", "518/518 1-0 broken"]);
            assert_eq!(games[2..], vec!["518/518 1-0"; count]);
        }
    }
    assert_eq!(summarise(open.repeat(3).as_bytes()), ["518/518 1-0 broken"; 3]);
    assert_eq!(
        summarise(b"[Variant \"Chess960\"]\n[FEN \"bbqnnrkr/ppp\n[Result \"1-0\"]"),
        ["OtherPosition 1-0 broken"]
    );
}

#[test]
fn ratings_count_only_where_they_are_numbers() {
    let games =
        read(all_games, "[WhiteElo \"2100\"]\n[BlackElo \"?\"]\n[WhiteElo \"0\"]", "").unwrap();
    assert_eq!([games[0].elo, games[1].elo], [[Some(2100), None], [None, None]]);
    assert_eq!(games[0].start, Err(NoStart::Classical));
}

#[test]
fn a_list_of_starts_may_be_pgn_or_packed() {
    let starts = [pair(0, 0), pair(80, 80), pair(518, 518), pair(959, 959), pair(518, 534)];
    let book: String = starts.iter().map(|start| start.fen() + "\n").collect();
    for bytes in packed(SAMPLE_GAMES.as_bytes()).into_iter().chain(packed(book.as_bytes())) {
        assert_eq!(read_bytes(read_starts, &bytes, "").unwrap(), starts);
    }
    let (first, rest) = SAMPLE_GAMES.split_at(SAMPLE_GAMES.find("[Event \"a pair").unwrap());
    let several =
        zip(&[("1.PGN", first.as_bytes()), ("README", b"Hello"), ("2.pgn", rest.as_bytes())]);
    assert_eq!(read_bytes(read_starts, &several, "").unwrap(), starts);
}

#[test]
fn an_archive_that_cannot_be_read_whole_is_refused() {
    let refusal = |bytes: &[u8]| read_bytes(read_starts, bytes, "").unwrap_err().to_string();
    for whole in packed(SAMPLE_GAMES.as_bytes()) {
        let cut = &whole[..whole.len() - 30];
        assert!(refusal(cut).contains("damaged or cut short"));
        assert!(read_bytes(all_games, cut, "").is_err());
    }
    assert!(refusal(&zip(&[("a.csv", b"1"), ("b.csv", b"2")])).contains("name one"));
    assert!(refusal(&zip(&[("[Content_Types].xml", b"")])).contains("save it as CSV"));
    assert!(refusal(b"[Event \"x\"]\n1. e4 *").contains("none of its games"));
    let endless = gzip(&vec![b'x'; 1_000_000]).repeat(600);
    assert!(
        read_bytes(all_games, &endless, "").unwrap_err().to_string().contains("16 MB in one line")
    );
    assert!(refusal(&endless).contains("limit of 512 MB"));
}

#[test]
fn moves_without_tags_are_a_game_and_a_cut_off_comment_hides_no_game() {
    let game = "[Variant \"Chess960\"]\n[Result \"1-0\"]\n\n1. e4";
    assert_eq!(
        summarise(format!("{game} 1-0\n\n1. d4 0-1").as_bytes()),
        ["518/518 1-0", "Classical 0-1"]
    );
    let joined = format!("{game} {{ cut of\n{game} 1-0\n{game} :-}} 1-0");
    assert_eq!(summarise(joined.as_bytes()), ["518/518 1-0 broken", "518/518 1-0", "518/518 1-0"]);
}

#[test]
fn the_members_of_a_zip_file_that_are_not_read_are_named() {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, zip(&[("a.pgn", SAMPLE_GAMES.as_bytes()), ("more/b.cbv", b"games")])).unwrap();
    assert_eq!(GameFiles::new(1).read(file.path(), |_, _| {}).unwrap(), ["b.cbv"]);
}

#[test]
fn games_in_another_format_are_refused_as_such() {
    for (text, format) in [(r#"{"games": [{"pgn": "1. e4"}]}"#, "JSON"), ("<games/>", "XML")] {
        let message = read_bytes(all_games, text.as_bytes(), "").unwrap_err().to_string();
        assert!(message.contains(format) && message.contains("only from PGN"), "{message}");
    }
}
