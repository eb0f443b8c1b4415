//! Spreadsheets, laid out as people lay them out.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{SMALL_BOARD, assert_bad_input, board, reading};

/// Each is the small board, and has nothing to warn of.
const LAYOUTS: [&str; 26] = [
    "Snake Island\nsquares,30\nfrom,to\n3,22\n27,1",
    "size,30\nfrom,to\n3,22\n27,1",
    "squares,30\n3,22\n27,1",
    "Board size:,6x5\n\nStart square,End square,Type\n3,22,ladder\n27,1,snake",
    "30 squares\nLadders,,,Snakes\nfrom,to,,from,to\n3,22,,27,1",
    "squares,30\nLadder bottom,Ladder top,Snake head,Snake tail\n3,22,27,1",
    "squares,30\nLadders\nbottom,top\n3,22\nSnakes\nbottom,top\n1,27",
    "from,to,,size,30\n3,22\n27,1",
    "from,to,,\n3,22,,squares,30\n27,1",
    "Размер,30\nОткуда,Куда\n3,22\n27,1",
    "Брой полета,30\nОт,До,Вид\n3,22,стълба\n27,1,змия",
    "squares,30\n3,22,,27,1",
    "squares,30\nladders,3-22\nsnakes,27-1",
    "from,to,squares,miss\n3,22,30,\n27,1,,no",
    "squares,30\nLadders,,Snakes,\nStart,End,Start,End\n3,22,27,1",
    "squares,30\nLadders,,Snakes,\nbottom,top,top,bottom\n3,22,27,1",
    "squares,30\nSnakes,,Ladders,\nHead,Tail,Bottom,Top\n27,1,3,22",
    "squares,30\nLadders\nfoot,top\n3,22\nhead,tail\n27,1",
    "squares,30\n,,,from,to\nBoard,Garden,,3,22\n,,,27,1",
    "kind,from,to,squares\nBoard,,,30\nladder,3,22\nsnake,27,1",
    "from,squares,to\n3,30,22\n27,,1",
    "squares,30\nLadder game\nSnake head,Snake tail,Ladder foot,Ladder top\n27,1,3,22",
    "squares,30\nLadders,,Snakes,\n3,22,27,1",
    "squares,30\nbottom,top,kind\n3,22,L\n1,27,S",
    "squares,30\nниз,верх,тип\n3,22,лесенка\n1,27,вниз",
    "from,to\n3,22\n\nSize\n30\nSnakes\n27,1",
];

#[test]
fn every_form_of_a_sheet_is_the_same_board() {
    for text in [
        "from,to\n3,22\n27,1",
        "sep=;\nFROM;To\n3,0;22,00\n27;1\n",
        "from\tto\n3.0\t22.0\n\t\n27.0\t1.0\n",
        "Jumps, from square to square;;\n;;\nto;kind;from\n22;\"up; far\";3\n1;down;27\n;;\n",
        "\"from\", \"to\"\n\"3\", \"22\"\n=\"27\",'1\n",
        "from;to\n3E+00;2,20E+01\n2.700000000000000000e+01;1\n",
        ",from,to\n0,3,22\n1,27,1\n",
        "from,to,note\n3,22,\"two\nlines\"\n,,a note\n27,1\n",
        "from,to\nLadders,\n3,22\n# 5,8\nSnakes\n27,1,unnamed note\n",
        "from,to\n3,22\nto,from\n1,27\n",
        "  from   to\n     3   22\n    27    1\n",
        "| from | to |\n|---|--:|\n| 3 | 22 |\n| 27 | 1 |\n",
    ] {
        assert_eq!(board("snakes:squares=30", "B.CSV", text).unwrap(), SMALL_BOARD, "{text}");
    }
}

#[test]
fn a_sheet_may_say_how_many_squares_it_has() {
    for text in [
        "Squares;30\nfrom;to\n3;22\n27;1",
        "squares = 30\nfrom,to\n3,22\n27,1",
        "from,to\n3,22\n27,1\nSquares:,30",
        "from,to,squares\n3,22,30\n27,1,",
        "from,to,squares\n3,22,30\n27,1,30.0",
    ] {
        assert_eq!(board("snakes", "b.txt", text).unwrap(), SMALL_BOARD, "{text}");
    }
}

#[test]
fn usual_layouts_are_read_without_a_warning() {
    for text in LAYOUTS {
        let read = reading("snakes", "b.csv", text).map_err(|it| it.to_string());
        assert_eq!(read, Ok((SMALL_BOARD.into(), String::new())), "{text}");
    }
}

#[test]
fn rows_and_columns_set_options() {
    for (text, options) in [
        ("players,4\nfrom,to\n3,22", "jumps=3-22,players=4"),
        ("from,to,,\n3,22,dice,2", "dice=2,jumps=3-22"),
        ("finish,any\nfrom,to,\n3,22,finish: any", "finish=any,jumps=3-22"),
        ("from,to,note,players\n3,22,dice,4", "jumps=3-22,players=4"),
        ("Roll again,5\nfrom,to\n3,22", "again=5,jumps=3-22"),
        ("again,5\nagain,9\nfrom,to\n3,22", "again=5+9,jumps=3-22"),
        ("from,to,miss_turns\n3,22,\n12,,2", "jumps=3-22,miss=12-2"),
        ("from,to,,square,turns\n3,22,,12,2", "jumps=3-22,miss=12-2"),
        ("from,to\n3,22\n\nmiss\n19,1\n12,2", "jumps=3-22,miss=12-2+19-1"),
        ("from,to\n3,22\nПропуск хода,\n19\nДальше\n27,1", "jumps=3-22+27-1,miss=19-1"),
        ("from,to\nMiss a turn\nWhere\n19,2\nsnakes\n27,1", "jumps=27-1,miss=19-2"),
        ("from,to\nmiss\n19,2\nfrom,to\n27,1", "jumps=27-1,miss=19-2"),
        ("Ladders,,,Miss\n3,22,,19,1\nSnakes\n27,1,,12,2", "jumps=3-22+27-1,miss=12-2+19-1"),
        ("Miss a turn\n,19,2\nsnake,27,1", "jumps=27-1,miss=19-2"),
        ("from,to\n3,22\nmiss,19,1", "jumps=3-22,miss=19-1"),
        ("ladder,3,22\nskip,19,2\nRoll again,5,9", "again=5+9,jumps=3-22,miss=19-2"),
        ("from,to\n3,22\nRoll again\n5,9\n14", "again=5+9+14,jumps=3-22"),
        ("from,to,,again\n3,22,,5\n,,,9", "again=5+9,jumps=3-22"),
        ("from,to,,starts\n3,22,,0\n,,,2", "jumps=3-22,starts=0+2"),
        ("from,to\n3,22\nplayers,dice\n4,2", "dice=2,jumps=3-22,players=4"),
        ("Number of players,4\nfrom,to\n3,22\nБрой зарове,2", "dice=2,jumps=3-22,players=4"),
        ("Игроков,3\nfrom,to\n3,22", "jumps=3-22,players=3"),
    ] {
        let expected = (format!("snakes-and-ladders:{options}"), String::new());
        assert_eq!(reading("snakes:squares=100", "b.csv", text).unwrap(), expected, "{text}");
    }
}

#[test]
fn what_is_unused_is_named() {
    for (text, words) in [
        ("from,to,note\n3,22,19 squares\n27,1,26 squares", "line 2: not used, in column C"),
        ("from,to,what,route\n3,22,ladder,3-22", "line 2: not used, in column D: `3-22`"),
        ("Start,Spaces,End\n3,19,22", "line 2: not used, in column B: `19`"),
        ("kind,from,to\nladder,3,22\nTotal,30,23", "line 3: not used, in column B: `30`"),
        ("Board,6,5\nladder,3,22", "line 1: not used, in column B: `6`"),
        ("from,to,weight\n3,22,7\n27,1,8", "line 2: not used, in column C: `7`, `8` on line 3"),
        ("Version 2\nfrom,to\n3,22", "line 1: not used, in column A: `Version 2`"),
        ("dice,2,6\nfrom,to\n3,22", "line 1: not used, in column C: `6`"),
    ] {
        let (_, warnings) = reading("snakes:squares=100", "b.csv", text).unwrap();
        assert!(warnings.contains(&format!("b.csv, {words}")), "{text}: {warnings}");
    }
}

#[test]
fn totals_and_lengths_are_named_and_change_nothing() {
    for text in [
        "squares,30\nkind,from,to\nladder,3,22\nsnake,27,1\nGrand Total,30,23",
        "squares,30\nвид,от,до\n,3,22\n,27,1\nОбщий итог,30,23",
        "squares,30\nfrom,to\n3,22\n27,1\nTotal jumps,2",
        "squares,30\nkind,from,to,,from,to\nladder,3,22\nTotal,1,,,27,1",
        "squares,30\nStart,Squares,End\n3,19,22\n27,26,1",
        "from,to,note,,\n3,22,19 squares,,squares,30\n27,1",
        "squares,30\nfrom,to,length\n3,22,19\n27,1,-26",
    ] {
        let (spelling, warnings) = reading("snakes", "b.csv", text).unwrap();
        assert_eq!(spelling, SMALL_BOARD, "{text}");
        assert!(warnings.contains("not used"), "{text}: {warnings}");
    }
}

#[test]
fn no_number_added_to_a_sheet_goes_unnoticed() {
    let labels = ["", "note", "size", "players", "from", "snake", "miss", "Итого", "#"];
    let forms = ["N", "N.5", "N%", "about N", "N-2", "#N", "(N)", "# N"];
    let cases = (
        (select(&LAYOUTS[..]), 0..8_usize, 0..8_usize, any::<bool>()),
        (select(labels.to_vec()), select(forms.to_vec()), 11..20_u32),
    );
    let config = Config { cases: 1500, failure_persistence: None, ..Config::default() };
    let seeded = TestRng::deterministic_rng(RngAlgorithm::default());
    let outcome = TestRunner::new_with_rng(config, seeded).run(&cases, |(place, addition)| {
        let ((layout, row, column, is_new_row), (label, form, number)) = (place, addition);
        let mut rows = layout.lines().map(|line| line.split(',').collect_vec()).collect_vec();
        let (row, cell) = (row.min(rows.len()), form.replace('N', &number.to_string()));
        if is_new_row || row == rows.len() {
            rows.insert(row, Vec::new());
        }
        let cells = &mut rows[row];
        cells.resize(cells.len().max(column + 1), "");
        let column = (column..cells.len()).find(|&it| cells[it].is_empty()).unwrap_or(cells.len());
        cells.resize(cells.len().max(column + 1), "");
        cells[column] = &cell;
        if let Some(before @ &mut "") = column.checked_sub(1).map(|it| &mut cells[it]) {
            *before = label;
        }
        let text = rows.iter().map(|cells| cells.join(",")).join("\n");
        match reading("snakes", "b.csv", &text) {
            Ok((spelling, warnings)) => {
                let is_noticed = format!("{spelling} {warnings}").contains(&number.to_string());
                prop_assert!(is_noticed, "{text}\n{spelling}\n{warnings}");
            }
            Err(refusal) => {
                let is_placed =
                    [", line ", "gives no size"].iter().any(|it| refusal.to_string().contains(it));
                prop_assert!(is_placed, "{refusal}");
            }
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_doubtful_sheet_is_refused_with_its_line() {
    for (text, words) in [
        ("My board\nform,to\n3,22", "line 2: no row names the columns `from` and `to`, and this"),
        ("Ziel,Anfang\nLeitern\n22,3", "line 1: no row names the columns"),
        ("from,3,27\nto,22,1", "line 1: no row names the columns"),
        ("from,to,To\n3,22,23", "line 1: two columns are called `to`"),
        ("form,to,,from,to\n3,22,,27,1", "line 1: two columns are called `to`"),
        ("3,22\nfrom,to\n27,1", "line 1: this row is above the header"),
        ("from,to\n3,22\n27,", "line 3: jumps: 27 is one number, not a pair"),
        ("from,to\n3,22\n,1", "line 3: jumps: 1 is one number, not a pair"),
        ("2\n3 22\n27 1", "line 1: jumps: 2 is one number, not a pair"),
        ("from,to\n,#REF!", "line 2: jumps: `to` is `#REF!`"),
        ("from,to\n3,22\n27;1", "line 3: jumps: `from` is `27;1`"),
        ("from,to\nthree,four", "line 2: jumps: `from` is `three`"),
        ("from,to\n#REF!,4", "line 2: jumps: `from` is `#REF!`"),
        ("from,to\n#REF!,", "line 2: jumps: `from` is `#REF!`"),
        ("from,to\n3,22.5", "line 2: jumps: `to` is `22.5`"),
        ("from,to\n3,2E+01", "line 2: jumps: `to` is `2E+01`"),
        ("from,to\n3,2.25E+01", "line 2: jumps: `to` is `2.25E+01`"),
        ("A board\nfrom,to\n", "line 2: there are no rows below the header"),
        ("from;to\n3;1.000", "line 2: jumps: `to` is `1.000`"),
        ("from,to\n3,0,22,0", "line 2: this row has more numbers"),
        ("from,to,note\n3,22,\"open\n27,1,\n", "line 2: a quote opens here"),
        ("from,to\n3,22\n\n3,9", "line 4: the jump 3-9 is the second from square 3"),
        ("sqaures,30\nfrom,to\n3,22", "line 1: unknown key `sqaures`; did you mean `squares`"),
        ("from,to,sqares\n3,22,30", "line 1: unknown key `sqares`"),
        ("from,to,squares\n3,22,30\n27,1,40", "line 3: `squares` is `40` here and `30` on line 2"),
        ("from,to,,,\n3,22,,squares,30\n27,1,,cell size,2", "line 3: `squares` is `2` here"),
        ("from,to,note\n3,22,2 dice\n27,1,1 dice", "line 3: `dice` is `1` here and `2` on line 2"),
        ("from,to,note\n3,22,2 dice\ndice,1", "line 3: `dice` is `1` here and `2` on line 2"),
        ("from,to\n3,22,,square,turns\n27,1,,12,2", "line 2: a header stands beside a pair"),
        ("from,to,,start,end\n3,22,,3,22", "line 2: the jump 3-22 is the second from square 3"),
        ("players,4\nfrom,to,,,\n3,22,,players,3", "line 3: `players` is `3` here"),
        ("from,to,kind\n19,2,miss", "line 2: `miss` is no kind of jump"),
    ] {
        assert_bad_input(board("snakes", "b.csv", text), &format!("b.csv, {words}"));
    }
    assert_bad_input(board("mu-torere", "b.csv", "from,to\n1,2"), "write it as a .toml file");
}

#[test]
fn a_row_that_can_be_read_in_two_ways_is_refused() {
    for (text, words) in [
        ("from,to,kind\n4,17,snake", "line 2: this snake goes up, from 4 to 17"),
        ("from,to,kind\n3,22,L\n4,17,S", "line 3: this snake goes up"),
        ("The ladders\n3,22\nThe snakes\n4,17", "line 4: this snake goes up"),
        ("snakes,4-17", "line 1: this snake goes up"),
        ("Ladders\nfrom,to\n17,4", "line 3: this ladder goes down, from 17 to 4"),
        ("Ladders\nhead,tail\n22,3", "line 3: this ladder goes down"),
        ("Ladder head,Ladder tail\n22,3", "line 2: this ladder goes down"),
        ("Ladders\nfoot,top\n3,22\nSerpents\nfoot,top\n1,27", "line 6: 1-27 could be a ladder or"),
        ("Ladders\n,foot,top\n,3,22\nSnakes,foot,top\n,1,27", "line 5: 1-27 could be a ladder or"),
        ("from,to\n3,22\nsize\n6,5", "line 4: `6` and `5` could be a jump, or be meant"),
        ("name,from,to\nRoll again,5,9", "line 2: `5` and `9` could be a jump, or be meant"),
        ("from,to\n3,22\nmiss,19,31", "line 3: 31 could be the turns missed on square 19"),
        ("from,to,,Miss a turn\n3,22,,12", "line 2: 12 could be the turns missed on square 3"),
    ] {
        assert_bad_input(board("snakes:squares=40", "b.csv", text), &format!("b.csv, {words}"));
    }
}

#[test]
fn a_value_that_its_option_cannot_take_is_refused() {
    for (text, words) in [
        ("from,to,finish\n3,92,any\n27,1,bounce", "line 3: `finish` is `bounce` here and `any`"),
        ("finish,bonce\nfrom,to\n3,92", "line 1: finish: "),
        ("from,to,squares\n3,92,ninety", "line 2: squares: "),
        ("players,12\nfrom,to\n3,92", "line 1: players: "),
        ("from,to,dice\n3,92,2d6", "line 2: dice: "),
        ("size,90\nfrom,to\n3,92", "line 3: the jump 3-92 is off the board"),
    ] {
        assert_bad_input(board("snakes", "b.csv", text), &format!("b.csv, {words}"));
    }
}

#[test]
fn a_sheet_that_may_mean_another_board_is_refused() {
    for (text, words) in [
        ("from,to,kind\n4,97,snak", "line 2: `snak` is no kind of jump; did you mean `snake`?"),
        ("from,to,kind\n97,4,snkae", "line 2: `snkae` is no kind of jump"),
        ("3,92,ladder\n5,30,snkae", "line 2: `snkae` is no kind of jump"),
        ("from,to,kind\n3,92,Leiter\n5,30,Schlange", "line 3: `Schlange` is no known kind"),
        ("from,to,type\n5,30,Schlange\n3,92,ladder", "line 2: `Schlange` is no known kind"),
        ("from,to,kind\n92,3,Schlange\n5,30,Schlange", "line 3: `Schlange` is no known kind"),
        ("from,to\n3,92\n27 to 1\n5,8", "line 3: `27 to 1` could be a pair"),
        ("from,to\n3,92\n,snake from 27 to 1.", "line 3: `snake from 27 to 1.` could be a pair"),
        ("Tiles on the board,120\nfrom,to\n95,4", "line 1: `120` is not understood, and could"),
        ("from,to,,,\n3,22,,Felder,120\n95,4", "line 2: `120` is not understood"),
        ("from,to,gain\n3,22,150\n95,4,200", "line 2: `150` is not understood"),
        ("My 12x10 garden\nfrom,to\n95,4", "line 1: `My 12x10 garden` is not understood"),
        ("playrs,4\nfrom,to\n3,92", "line 1: unknown key `playrs`; did you mean `players`"),
        ("finsh,any\nfrom,to\n3,92", "line 1: unknown key `finsh`"),
        ("from,to,dcie\n3,92,2", "line 1: unknown key `dcie`"),
    ] {
        assert_bad_input(board("snakes", "b.csv", text), &format!("b.csv, {words}"));
    }
}

#[test]
fn other_languages_and_harmless_numbers_are_played_with_a_warning() {
    for (text, words) in [
        ("from,to,kind\n3,22,Leiter\n95,4,Schlange", "line 3: `Schlange` is no known kind, so"),
        ("Garden 2024\nfrom,to\n3,22\n95,4", "line 1: not used"),
        ("Felder,100\nfrom,to\n3,22\n95,4", "line 1: not used"),
        ("jump,from,to,gain\n1,3,22,15\n2,95,4,20", "line 2: not used"),
    ] {
        let (spelling, warnings) = reading("snakes", "b.csv", text).unwrap();
        assert_eq!(spelling, "snakes-and-ladders:jumps=3-22+95-4", "{text}");
        assert!(warnings.contains(words), "{text}: {warnings}");
    }
}
