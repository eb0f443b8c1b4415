//! A study that is played from Rust gives what the command line gives.

use ludometer::Registry;
use ludometer::study::{ErrorKind, Study};

use crate::support::Workspace;

#[test]
fn its_figures_and_its_folder_are_those_of_run() {
    let workspace = Workspace::new();
    let study = Study::of(["mill"]).bot("greedy").bot("random").games(200).seed(7);
    let results = study.clone().out(workspace.path("out")).run(&Registry::standard()).unwrap();
    assert_eq!(study.run(&Registry::standard()).unwrap(), results);

    let line = "run mill --bot greedy --bot random --games 200 --seed 7 --no-report";
    let (figures, expected) = (&results.matchups[0], &workspace.json(line)["matchups"][0]);
    assert_eq!(expected["digest"], figures.digest);
    assert_eq!(expected["mean_turns"]["low"], figures.mean_turns.unwrap().low);
    assert!(results.warnings.iter().any(|warning| warning.contains("different bots")));
    assert!(workspace.exits(0, &format!("{line} --out out")).stderr.contains("already holds 200"));
}

#[test]
fn its_errors_have_kinds() {
    let workspace = Workspace::new();
    let kind = |study: Study| study.run(&Registry::standard()).err().map(|error| error.kind());
    let stored = |variant| Study::of([variant]).games(10).out(workspace.path("out"));
    assert_eq!(kind(stored("nim").games(0)), Some(ErrorKind::Input));
    assert_eq!(kind(stored("nim")), None);
    assert_eq!(kind(stored("mill")), Some(ErrorKind::FolderConflict));
    workspace.write("out/manifest.json", "{");
    assert_eq!(kind(stored("nim")), Some(ErrorKind::Damaged));
}

#[test]
fn it_gives_sides_losses_and_points() {
    let workspace = Workspace::new();
    let game = "from ludometer.rules import *\nteams = [[0, 1]]\nclass G(Game):\n    \
                def turn(self, seat): finish([1, 2]) if roll(2) == 1 else lose()";
    workspace.write("pair.py", game);
    let study = Study::of([workspace.path("pair.py").to_str().unwrap()]).games(40);
    let figures = study.run(&Registry::standard()).unwrap().matchups.remove(0);
    assert_eq!(figures.sides, ludometer::Sides::single(2));
    assert_eq!(figures.losses + figures.wins[0], 40);
    assert_eq!(figures.mean_points.unwrap().estimate, 1.5);
}
