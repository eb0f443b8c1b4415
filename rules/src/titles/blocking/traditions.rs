//! The three titles, which differ only in their defaults.

use super::{Blocking, CentreRule, DRAW_AFTER};
use crate::options::{Key, Keyword, Options, Paths, Point};
use crate::{Error, Host, Spec, Title};

pub(super) const USUAL_CENTRE: &str = "c";
pub(super) const CENTRE: Key<Point> =
    Key::point("centre", USUAL_CENTRE, "The point that `centre_rule` is about").assumed();

type Names = &'static [&'static [&'static str]];

/// The options whose defaults make one of the traditional games.
pub(super) struct Tradition {
    pub(super) lines: Key<Paths>,
    pub(super) start: Key<Paths>,
    pub(super) centre_rule: Key<Keyword<CentreRule>>,
    pub(super) own_lines: Names,
    /// The board drawn with `a` for the first point that its lines name, `b` for the second…
    pub(super) figure: &'static [&'static str],
}

impl Tradition {
    const fn new(
        lines: Names,
        start: Names,
        centre_rule: CentreRule,
        figure: &'static [&'static str],
    ) -> Self {
        let rules = &[("free", CentreRule::Free), ("beside-enemy", CentreRule::BesideEnemy)];
        Self {
            lines: Key::paths("lines", lines, "The board, as paths from point to point").assumed(),
            start: Key::paths("start", start, "The points on which each seat starts").assumed(),
            centre_rule: Key::keyword(
                "centre_rule",
                centre_rule,
                rules,
                "Who may enter the centre",
            ),
            own_lines: lines,
            figure,
        }
    }

    /// Adds the rules and options that the three titles share.
    fn complete(&self, spec: Spec) -> Spec {
        spec.rule(
            "In turn, each of two players slides one of their own pieces along a line to the \
             next point, which must be empty. Nothing is captured.",
        )
        .rule(
            "With `centre_rule=beside-enemy`, a piece may move into `centre` only from a point \
             that a line joins to an enemy piece. With `free`, the centre is like any other point.",
        )
        .rule("A player who has no move at the start of a turn loses.")
        .rule(
            "If `draw_after` is not 0, the game is drawn after that many turns, unless the player \
             to move is then blocked.",
        )
        .rule(
            "For a board of your own, of up to 64 points, set `lines`, `start` and `centre`, \
             inline or in a `board` file. Each path in `lines` joins every point to the next. \
             Names are letters and digits, and match in either case. Under `centre_rule=free` a \
             board needs no centre.",
        )
        .assuming(
            "The printed figure is lost, so the board and the start are the traditional ones.",
        )
        .notation(
            "The points that the piece leaves and reaches, joined by a dash, as `tl-c` or `r1-c`.",
        )
        .board("traditional", &["lines", "start", "centre"])
        .option(&self.lines)
        .option(&self.start)
        .option(&CENTRE)
        .option(&self.centre_rule)
        .option(&DRAW_AFTER)
    }
}

pub(super) const PONG_HAU_KI: Tradition = Tradition::new(
    &[&["tl", "bl", "br", "tr"], &["tl", "c", "br"], &["tr", "c", "bl"]],
    &[&["tl", "tr"], &["bl", "br"]],
    CentreRule::Free,
    &["a   d", r"|\ /|", "| e |", r"|/ \|", "b---c"],
);

pub(super) const MADELINETTE: Tradition = Tradition::new(
    &[
        &["tl", "ml", "bl", "br", "mr", "tr"],
        &["tl", "c", "br"],
        &["tr", "c", "bl"],
        &["ml", "c", "mr"],
    ],
    &[&["tl", "bl", "mr"], &["ml", "br", "tr"]],
    CentreRule::Free,
    &["a   f", r"|\ /|", "b-g-e", r"|/ \|", "c---d"],
);

pub(super) const MU_TORERE: Tradition = Tradition::new(
    &[
        &["r1", "r2", "r3", "r4", "r5", "r6", "r7", "r8", "r1"],
        &["r1", "c", "r5"],
        &["r2", "c", "r6"],
        &["r3", "c", "r7"],
        &["r4", "c", "r8"],
    ],
    &[&["r1", "r2", "r3", "r4"], &["r5", "r6", "r7", "r8"]],
    CentreRule::BesideEnemy,
    &["a-b-c", r"|\|/|", "h-i-d", r"|/|\|", "g-f-e"],
);

pub(in crate::titles) struct PongHauKi;

impl Title for PongHauKi {
    fn spec() -> Spec {
        let spec = Spec::new("pong-hau-ki", "Block the other player's two pieces on five points")
            .alias("umul-gonu")
            .rule(
                "The board is a square with no top side. Its corners `tl`, `bl`, `br` and `tr` \
                 are each joined to the centre, `c`. Seat 1 starts on the top two corners and \
                 seat 2 on the bottom two.",
            );
        PONG_HAU_KI.complete(spec)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Blocking::new(&PONG_HAU_KI, options)?))
    }
}

pub(in crate::titles) struct Madelinette;

impl Title for Madelinette {
    fn spec() -> Spec {
        MADELINETTE.complete(
            Spec::new("madelinette", "Block the other player's three pieces on seven points").rule(
                "The board is a square with no top side, running through `tl`, `ml`, `bl`, `br`, \
                 `mr` and `tr`, each of which is joined to the centre, `c`. The seats' pieces \
                 start on those six points by turns, with seat 1 on `tl`.",
            ),
        )
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Blocking::new(&MADELINETTE, options)?))
    }
}

pub(in crate::titles) struct MuTorere;

impl Title for MuTorere {
    fn spec() -> Spec {
        let spec = Spec::new("mu-torere", "Block the other player's four pieces on a wheel")
            .alias("mū-tōrere")
            .rule(
                "The board is a ring of eight points, `r1` to `r8`, each joined to the centre, \
                 `c`. Seat 1 starts on `r1` to `r4` and seat 2 on `r5` to `r8`.",
            );
        MU_TORERE.complete(spec)
    }

    fn build<H: Host>(options: &Options, host: H) -> Result<H::Output, Error> {
        Ok(host.take(Blocking::new(&MU_TORERE, options)?))
    }
}
