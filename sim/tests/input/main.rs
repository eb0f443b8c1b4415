//! Boards and studies as people really save them give the same games as clean ones.

#![cfg(test)]

mod parsers;
mod sheets;
mod studies;
mod workbooks;

use std::fs;
use std::path::Path;

use ludometer_sim::store::Manifest;
use ludometer_sim::study::input::{Files, MAX_FILE_BYTES, files_named_in, read_text};
use ludometer_sim::study::{Plan, Question, Settings, Study};
use ludometer_sim::{ErrorKind, Registry, Result};
use tempfile::TempDir;

const SMALL_BOARD: &str = "snakes-and-ladders:jumps=3-22+27-1,squares=30";

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().expect("a folder")).expect("a scratch folder");
        fs::write(path, bytes).expect("a scratch file");
    }
    folder
}

/// The canonical spelling of `variant`, whose board is the file `name` with these `bytes`, and its warnings.
fn reading(variant: &str, name: &str, bytes: impl AsRef<[u8]>) -> Result<(String, String)> {
    let folder = folder_with(&[(name, bytes.as_ref())]);
    let files = Files::relative_to(folder.path());
    let variant =
        Registry::standard().draft(&format!("{variant},board={name}"), &files)?.finish()?;
    Ok((variant.to_string(), variant.reading().unwrap().warnings.join("\n")))
}

fn board(variant: &str, name: &str, bytes: impl AsRef<[u8]>) -> Result<String> {
    Ok(reading(variant, name, bytes)?.0)
}

fn study(path: &Path) -> Result<Study> {
    Plan::from_file(path)?.into_study(&Registry::standard(), Question::Run, &Settings::default())
}

fn study_of(bytes: impl AsRef<[u8]>) -> Result<Study> {
    study(&folder_with(&[("s.toml", bytes.as_ref())]).path().join("s.toml"))
}

#[track_caller]
fn assert_bad_input<T: std::fmt::Debug>(outcome: Result<T>, words: &str) {
    let is_told = matches!(&outcome, Err(error) if error.kind() == ErrorKind::Input && error.to_string().contains(words));
    assert!(is_told, "expected {words:?} in {outcome:?}");
}

/// `text` with each kind of line end, in each encoding.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let mut savings = Vec::new();
    for end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', end);
        savings.push(encoding_rs::WINDOWS_1251.encode(&text).0.into_owned());
        let marked = format!("\u{FEFF}{text}");
        savings.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        savings.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        savings.extend([marked, text].map(String::into_bytes));
    }
    savings
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let text = "# Опыт\n[[matchup]]\nname = \"Шашки\"\nvariant = \"checkers:russian\"\n";
    for bytes in savings(text) {
        let study = study_of(bytes).unwrap();
        assert_eq!(study.matchups[0].label, "Шашки");
        assert_eq!(study, study_of(text).unwrap());
    }
    for bytes in savings("Моя доска\n\nfrom;to;заметка\n3;22;лестница\n27;1;змея\n")
    {
        assert_eq!(board("snakes:squares=30", "b.csv", bytes).unwrap(), SMALL_BOARD);
    }
    for bytes in savings("lines = [['а', 'б', 'в']]\nstart = [['а'], ['в']]\n") {
        let spelling = board("pong-hau-ki", "b.toml", bytes).unwrap();
        assert_eq!(spelling, "pong-hau-ki:lines=а-б-в,start=а+в");
    }
    for bytes in savings("from,to\n\n3,22\n\n\n27,x\n") {
        assert_bad_input(board("snakes", "b.csv", bytes), "b.csv, line 6: ");
    }
}

#[test]
fn a_few_cyrillic_words_are_enough_to_tell_their_code_page() {
    for text in [
        "от;до\n3;22\n27;1",
        "До,От\n22,3\n1,27",
        "куда;откуда\n22;3\n1;27",
        "В;Из\n22;3\n1;27",
        "на;с\n22;3\n1;27",
        "НАЧАЛО;КРАЙ\n3;22\n27;1",
        "низ,верх,тип\n3,22,Л\n1,27,З",
        "bottom,top,kind\n3,22,л\n1,27,з",
        "bottom,top,kind\n3,22,стълба\n1,27,змия",
    ] {
        let bytes = encoding_rs::WINDOWS_1251.encode(text).0;
        let read = board("snakes:squares=30", "b.csv", bytes).map_err(|it| it.to_string());
        assert_eq!(read.as_deref(), Ok(SMALL_BOARD), "{text}");
    }
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused() {
    let wide: Vec<u8> = "from,to\n3,92".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_bad_input(board("snakes", "b.csv", wide), "UTF-16 with no byte-order mark");
}

#[test]
fn a_faulty_json_board_is_refused_with_its_line() {
    for (text, words) in [
        ("{\"3\": 92,\n\"3\": 9}", "line 2: the jump 3-9 is the second from square 3"),
        ("{\"size\": 30,\n\"size\": 40}", "line 2: `size` is set twice"),
        ("[[3, 92],\n[1 000]]", "line 2: this is not valid JSON"),
        ("[[3, 92],\n[27, null]]", "line 2: give a value in place of `null`"),
        (&"[".repeat(100_000), "line 1: this is not valid JSON"),
    ] {
        assert_bad_input(board("snakes", "b.json", text), &format!("b.json, {words}"));
    }
}

#[test]
fn western_accents_are_not_taken_for_cyrillic() {
    for name in
        ["Misère", "Café", "Mühle", "Größe", "España", "Jeu de l’oie", "6×5 – Jardín", "“A”"]
    {
        let text = format!("[[matchup]]\nname = '{name}'\nvariant = 'nim'");
        let study = study_of(encoding_rs::WINDOWS_1252.encode(&text).0).unwrap();
        assert_eq!(study.matchups[0].label, name);
    }
}

#[test]
fn a_study_may_be_typed_in_any_case_and_with_numbers_in_quotes() {
    let clean = "games = 2000\nseed = 7\n[[matchup]]\nvariant = 'nim'\nbots = ['greedy']\n\
                 max_turns = 50\n[[matchup]]\nvariant = 'mill'\n[[matchup]]\nvariant = 'ludo'";
    let loose = "GAMES = 2e3\nSeed = '7'\n[[Matchup]]\nVariant = ' NIM '\nbot = 'Greedy'\n\
                 Max-Turns = 50.0\n[[matchup]]\nvariant = 'mill'\n[[Matchup]]\nvariant = 'ludo'";
    let mut expected = study_of(clean).unwrap();
    // A label is what the user typed.
    (expected.groups[0].label, expected.matchups[0].label) = ("NIM".into(), "NIM".into());
    assert_eq!(study_of(loose).unwrap(), expected);
}

#[test]
fn every_form_of_a_toml_or_json_board_is_the_same_board() {
    for (name, text) in [
        ("b.toml", "squares = 30\njumps = [[3, 22], [27, 1]]"),
        ("b.toml", "JUMPS = [['27', 1.0], [+3, 0x16]]\nSquares = '30'"),
        ("b.toml", "squares = 30.0\njumps = ['3-22', { To = 1, From = 27 }]"),
        ("b.toml", "squares =\u{A0}30\njumps = '3-22+27-1'"),
        ("b.toml", "squares = 30\n[[jumps]]\nfrom = 3\nto = 22\n[[jumps]]\nfrom = 27\nto = 1"),
        ("b.toml", "size = 30\nladders = [[3, 22]]\n[snakes]\n27 = 1"),
        ("b.toml", "squares = 30\njumps = { 3 = 22, 27 = 1 }"),
        ("b.json", r#"{"squares": 30, "jumps": [[3, 22], {"start": 27, "end": 1}]}"#),
        ("b.json", r#"{"size": 30, "ladders": {"3": 22}, "snakes": [{"head": 27, "tail": 1}]}"#),
        ("b.toml.txt", "squares = 30\njumps = [[3, 22], [27, 1]]"),
    ] {
        assert_eq!(board("snakes", name, text).unwrap(), SMALL_BOARD, "{text}");
    }
}

#[test]
fn a_board_file_may_set_any_option() {
    let all = "snakes-and-ladders:again=5+9,dice=2,finish=any,jumps=27-0,miss=12-2+19-1,players=3,\
               squares=30,starts=0+2+1";
    let toml = "squares = 30\ndice = 2\nplayers = 3\nfinish = 'any'\njumps = [[27, 0]]\n";
    let sheet = "squares,30\nDice: 2\nfinish,any,a note\nfrom,to,players\n27,0,3\n";
    for (name, start, lists) in [
        ("b.toml", toml, "again = [9, 5]\nstarts = [0, 2, 1]\nmiss = [[19, 1], [12, 2]]"),
        ("b.toml", toml, "again = '5+9'\nstarts = '0+2+1'\nmiss = ['19-1', {square=12, turns=2}]"),
        ("b.csv", sheet, "again,5,9\nstarts,0,2,1\nmiss,19-1,12-2"),
        ("b.csv", sheet, "again = 5+9\nstarts,0+2+1\nmiss,19-1+12-2"),
    ] {
        assert_eq!(board("snakes", name, format!("{start}{lists}")).unwrap(), all, "{lists}");
    }
    let outranked = board("snakes:sides=8", "b.toml", "sides = 4\nsix_again = true\nagain = []");
    assert_eq!(outranked.unwrap(), "snakes-and-ladders:sides=8,six_again=true");
}

#[test]
fn a_board_with_no_size_has_100_squares_only_if_a_jump_goes_above_80() {
    for (name, form) in [("b.csv", "N,4"), ("b.toml", "jumps = [[4, N]]"), ("b.json", "[[4, N]]")] {
        let [low, high] = ["80", "81"].map(|square| form.replace('N', square));
        assert_bad_input(board("snakes", name, &low), &format!("{name}: it gives no size"));
        assert!(board("snakes:squares=90", name, &low).unwrap().ends_with(",squares=90"));
        for (variant, text) in [("snakes", high), ("snakes:squares=100", low)] {
            assert!(!board(variant, name, text).unwrap().contains("squares"));
        }
    }
    assert_bad_input(board("snakes", "b.toml", "jumps = []"), "it gives no size");
    assert_eq!(board("snakes", "b.toml", "dice = 2").unwrap(), "snakes-and-ladders:dice=2");

    // A grid must not pass over such a file, as it does a cell that makes no game.
    let grids = [("board=classic,b.csv", false), ("board=b.csv', 'squares=30,40", true)];
    for (vary, is_sized) in grids {
        let text = format!("variant = 'snakes'\nvary = ['{vary}']");
        let folder = folder_with(&[("s.toml", text.as_bytes()), ("b.csv", b"3,22")]);
        assert_eq!(study(&folder.path().join("s.toml")).is_ok(), is_sized, "{vary}");
    }
}

#[test]
fn a_faulty_toml_board_is_refused_with_its_line() {
    for (text, words) in [
        ("squares = 30\njump = []", ", line 2: unknown key `jump`; did you mean `jumps`"),
        ("laders = [[3, 22]]", ", line 1: unknown key `laders`; did you mean `ladders`"),
        ("snkes = [[27, 1]]", ", line 1: unknown key `snkes`; did you mean `snakes`"),
        ("squares = 30\njumps = [\n[3, 22],\n[27, 31]]", ", line 4: the jump 27-31 is off"),
        ("jumps = [\n[3, 22, 5]]", ", line 2: jumps: `3-22-5` is not a pair"),
        ("jumps = [[[3], 22]]", ", line 1: `jumps` has a list where one value belongs"),
        ("jumps = [{ from = 3, too = 22 }]", ", line 1: unknown key `too`"),
        ("jumps = [{ from = 3 }]", ", line 1: give `to` exactly once"),
        ("squares = 100\nSquares = 200", ", line 2: `Squares` is set twice"),
        ("squares = 100\njumps = [[3 22]]", ", line 2: `jumps = [[3 22]]` is not valid TOML"),
        ("miss = [\n[19, 1],\n[101, 1]]", ", line 3: `miss` names square 101"),
        ("players = 3\nstarts = [0, 1]", ", line 2: `starts` has a square for 2 of the 3"),
        ("snakes = [[27, 1],\n[4, 17]]", ", line 2: this snake goes up, from 4 to 17"),
        ("jumps = [{ from = 9, to = 2, kind = 'ladder' }]", ", line 1: this ladder goes down"),
        ("jumps = [[3]]", ", line 1: jumps: 3 is one number"),
        ("board = 'b.toml'", ", line 1: unknown key `board`"),
        ("# nothing", " is empty"),
    ] {
        assert_bad_input(board("snakes", "b.toml", text), &format!("b.toml{words}"));
    }
}

#[test]
fn a_path_in_a_study_starts_from_the_study() {
    let text = r#"
        [[matchup]]
        variant = 'snakes:board=..\boards\a.toml,players=3'
        [[matchup]]
        variant = "snakes"
        vary = "board=classic, ../boards/a.toml, ../boards/b, c.csv"
    "#;
    let folder = folder_with(&[
        ("studies/s.toml", text.as_bytes()),
        ("boards/a.toml", b"squares = 30\njumps = [[3, 22], [27, 1]]"),
        ("boards/b, c.csv", b"from,to\n5,90"),
    ]);
    let study = study(&folder.path().join("studies/s.toml")).unwrap();
    let found = study.matchups.iter().map(|m| (m.label.as_str(), m.variant.as_str()));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            (
                r"snakes:board=boards\a.toml,players=3",
                "snakes-and-ladders:jumps=3-22+27-1,players=3,squares=30"
            ),
            ("snakes, board=classic", "snakes-and-ladders"),
            ("snakes, board=boards/a.toml", SMALL_BOARD),
            ("snakes, board=b, c.csv", "snakes-and-ladders:jumps=5-90"),
        ]
    );
    let files = Plan::from_file(&folder.path().join("studies/s.toml")).unwrap().files();
    for path in ["studies/../boards/a.toml", "studies/../boards/b, c.csv"] {
        assert!(files.contains(&folder.path().join(path)), "{path}: {files:?}");
    }
}

#[test]
fn the_files_of_a_faulty_study_are_found() {
    let folder = folder_with(&[("a, b.csv", b""), ("it's.py", b""), ("out.md", b"")]);
    let path = |name| folder.path().join(name);
    let text =
        "# summary: out.md\nvariant = 'snaks:board=a, b.csv,players'\nbots = [\"it's.py:3\"]";
    fs::write(path("s.toml"), text).unwrap();
    let files = Plan::from_file(&path("s.toml")).unwrap().files();
    assert_eq!(files, ["it's.py", "a, b.csv"].map(path));
    for fault in ["gmes = 5", "games = ["] {
        fs::write(path("s.toml"), format!("{fault}\n{text}")).unwrap();
        assert_eq!(files_named_in(&path("s.toml")), ["a, b.csv", "it's.py"].map(path));
    }
}

#[test]
fn what_is_no_text_file_is_refused_unread() {
    let folder = folder_with(&[("book.xlsx", b"PK\x03\x04"), ("image", b"\x89PNG\0\0\0\0\r")]);
    let path = |name: &str| folder.path().join(name);
    fs::File::create(path("huge")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_bad_input(read_text(&path("huge")), "beyond the limit of 16 MiB");
    assert_bad_input(read_text(&path("missing")), "there is no such file");
    assert_bad_input(read_text(&path("book.xlsx")), "save it as CSV");
    assert_bad_input(read_text(&path("image")), "is not text");
    assert_bad_input(read_text(folder.path()), "it is a folder");
}

#[test]
fn a_file_beyond_its_limit_is_refused_unparsed() {
    let too_large = "it is beyond the limit of 1 MiB";
    for (name, start, item) in
        [("b.json", "[", "[1,2],"), ("b.toml", "jumps = [", "[1,2],"), ("b.csv", "", "1,2,3\n")]
    {
        assert_bad_input(
            board("snakes", name, start.to_owned() + &item.repeat(200_000)),
            too_large,
        );
    }
    assert_bad_input(study_of("[[matchup]]\n".repeat(200_000)), "beyond the limit of 2 MiB");
    let wide = "from,to\n3,92\n".to_owned() + &"a,".repeat(1001);
    assert_bad_input(
        board("snakes", "b.csv", wide),
        "line 3: this row is beyond the limit of 1,000",
    );
    let rows = "line 50001: this is beyond the limit of 50,000 rows";
    assert_bad_input(board("snakes", "b.csv", "1,2\n".repeat(50_001)), rows);

    let folder = folder_with(&[]);
    let plan = folder.path().join("plan.json");
    fs::File::create(&plan).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_bad_input(Manifest::read_plan(&plan), "beyond the limit of 512 MiB");
}

#[test]
fn the_largest_board_is_within_the_limits_and_so_are_empty_rows() {
    let jumps = (7..10_000).map(|from| serde_json::json!({ "from": from, "to": from + 1 }));
    let whole = serde_json::json!({ "squares": 10_000, "jumps": jumps.collect::<Vec<_>>() });
    let spelling = board("snakes", "b.json", format!("{whole:#}")).unwrap();
    assert_eq!(spelling.split('+').count(), 9_993);
    let exported =
        "size,30,\r\nfrom,to,\r\n3,22,\r\n27,1,\r\n".to_owned() + &",,\r\n".repeat(1 << 20);
    assert_eq!(board("snakes", "b.csv", exported).unwrap(), SMALL_BOARD);
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_device_is_refused_without_waiting() {
    let folder = folder_with(&[]);
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_bad_input(read_text(&pipe), "a pipe or a device");
    assert_bad_input(read_text(Path::new("/dev/zero")), "a pipe or a device");
}

#[test]
fn deep_nesting_is_refused() {
    for text in [
        format!("vary = {}", "[".repeat(100_000)),
        format!("vary = {}", "{ a = ".repeat(100_000)),
        format!("{}b = 1", "a.".repeat(100_000)),
        format!("[{}b]", "a.".repeat(100_000)),
        // Each of these is within the parser's own bounds, and together they are not.
        format!("vary = {}1{}", format!("{{ {}b = ", "a.".repeat(70)).repeat(70), "}".repeat(70)),
    ] {
        assert_bad_input(study_of(text), "s.toml, line 1: ");
    }
}

#[test]
fn the_examples_are_valid() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples");
    let spelled = |variant| {
        let draft = Registry::standard().draft(variant, &Files::relative_to(&examples)).unwrap();
        draft.finish().unwrap().to_string()
    };
    assert_eq!(
        spelled("snakes:board=boards/garden.csv"),
        spelled("snakes:board=boards/garden.toml")
    );
    assert!(spelled("mu-torere:board=boards/wheel.toml").starts_with("mu-torere:centre=hub,"));
    assert_eq!(study(&examples.join("studies/tour.toml")).unwrap().matchups.len(), 14);
}
