//! Where paths meet, and loops.

use super::condition::Condition;
use super::state::{At, Dest, JoinPoint, Label, Lowering, Operand, Path, Site, Slot, Virtual};
use crate::export::NodeId;
use crate::ir::{Arg, BlockId, Edge, End, Op};
use crate::kind::{Classes, Kind};
use crate::value::{Class, Value};

/// The paths that lead to a block, each with what it passes.
struct Join {
    block: BlockId,
    paths: Vec<Path>,
    arguments: Vec<Vec<Arg>>,
}

impl Lowering<'_, '_> {
    pub(super) fn new_label(&mut self) -> Label {
        self.join_points.push(JoinPoint { arrivals: Vec::new(), slots: self.slots.len() });
        self.join_points.len() - 1
    }

    pub(super) fn jump<T>(&mut self, label: Label, value: Operand) -> Option<T> {
        let (point, mut path) = (&mut self.join_points[label], std::mem::take(&mut self.path));
        path.variables.truncate(path.variables.partition_point(|&(slot, _)| slot < point.slots));
        point.arrivals.push((path, value));
        self.jumps.push(label);
        None
    }

    /// Goes on from `label`, with the value that was brought there.
    pub(super) fn bind(&mut self, label: Label) -> Option<Operand> {
        let mut arrivals = std::mem::take(&mut self.join_points[label].arrivals);
        if arrivals.len() <= 1 {
            let (path, value) = arrivals.pop()?;
            self.path = path;
            return Some(value);
        }
        let (paths, mut values): (Vec<_>, Vec<_>) = arrivals.into_iter().unzip();
        let mut join = Join { block: 0, arguments: vec![Vec::new(); paths.len()], paths };
        self.make_alike(&mut join.paths, &mut values);
        join.block = self.new_block();
        let value = self.merge(&mut join, &values);
        let mut merged = Path { block: join.block, line: join.paths[0].line, ..Path::default() };
        for (slot, first) in join.paths[0].variables.clone() {
            if join.paths[1..].iter().all(|path| path.get(slot) == Some(first)) {
                merged.variables.push((slot, first));
                continue;
            }
            let words = join.paths.iter().map(|path| path.get(slot).filter(|it| !it.is_virtual()));
            if let Some(values) = words.collect::<Option<Vec<_>>>() {
                merged.variables.push((slot, self.merge(&mut join, &values)));
            }
        }
        merged.facts = std::mem::take(&mut join.paths[0].facts);
        merged.facts.retain_mut(|(temp, classes)| {
            let mut others = join.paths[1..].iter().map(|path| path.fact(*temp));
            others.all(|other| other.map(|other| *classes = *classes | other).is_some())
                && *classes != self.classes[temp.0 as usize]
        });
        for (path, arguments) in join.paths.into_iter().zip(join.arguments) {
            merged.spent.extend(path.spent);
            self.function.blocks[path.block].end = End::Jump(Edge { block: join.block, arguments });
        }
        merged.spent.sort_unstable();
        merged.spent.dedup();
        self.path = merged;
        Some(value)
    }

    /// The fields of `values`, field by field, if all are records of one shape.
    fn columns(&self, values: &[Operand]) -> Option<(Class, Vec<Vec<Operand>>)> {
        let Virtual::Record(class, first) = self.as_virtual(values[0])? else { return None };
        let records = values.iter().map(|&value| match self.as_virtual(value)? {
            Virtual::Record(other, fields) if other == class && fields.len() == first.len() => {
                Some(fields)
            }
            _ => None,
        });
        let records: Vec<_> = records.collect::<Option<_>>()?;
        Some((
            *class,
            (0..first.len()).map(|at| records.iter().map(|it| it[at]).collect()).collect(),
        ))
    }

    /// Makes, each on its own path, the virtual objects that cannot be merged as they are.
    fn make_alike(&mut self, paths: &mut [Path], values: &mut [Operand]) {
        if values.iter().all(|value| *value == values[0]) {
            return;
        }
        if let Some((class, mut columns)) = self.columns(values) {
            columns.iter_mut().for_each(|column| self.make_alike(paths, column));
            for (at, value) in values.iter_mut().enumerate() {
                *value = self
                    .new_virtual(Virtual::Record(class, columns.iter().map(|it| it[at]).collect()));
            }
            return;
        }
        for (path, value) in paths.iter_mut().zip(values) {
            std::mem::swap(&mut self.path, path);
            *value = self.real(*value).into();
            std::mem::swap(&mut self.path, path);
        }
    }

    fn merge(&mut self, join: &mut Join, values: &[Operand]) -> Operand {
        if values.iter().all(|value| *value == values[0]) {
            return values[0];
        }
        if let Some((class, columns)) = self.columns(values) {
            let fields = columns.iter().map(|column| self.merge(join, column)).collect();
            return self.new_virtual(Virtual::Record(class, fields));
        }
        let mut classes = Classes(0);
        for ((path, arguments), &value) in join.paths.iter().zip(&mut join.arguments).zip(values) {
            classes = classes | self.classes_on(path, value);
            arguments.push(self.real(value));
        }
        Operand::Temp(self.new_parameter(join.block, classes))
    }

    /// Runs `work`, which ends its paths at a new label, and goes on from there.
    pub(super) fn gather(
        &mut self,
        work: impl FnOnce(&mut Self, Dest) -> Option<()>,
    ) -> Option<Operand> {
        let label = self.new_label();
        work(self, Dest::Value(label));
        self.bind(label)
    }

    /// Ends the current path by taking `value` to `dest`.
    pub(super) fn deliver(&mut self, at: At, value: Operand, dest: Dest) -> Option<()> {
        match dest {
            Dest::Value(label) => self.jump(label, value),
            Dest::Effect(label) => self.jump(label, Operand::NONE),
            Dest::Test(..) if self.is_surely(value, Kind::Bool) => {
                self.deliver_condition(Condition::Is(value, Class::TRUE.into()), dest)
            }
            Dest::Test(..) => self.call_support(at, "truth", vec![value], dest),
        }
    }

    pub(super) fn deliver_condition(&mut self, condition: Condition, dest: Dest) -> Option<()> {
        match dest {
            Dest::Value(label) => {
                let value = self.as_bool(condition);
                self.jump(label, value)
            }
            Dest::Effect(label) => self.jump(label, Operand::NONE),
            Dest::Test(yes, no) => {
                self.when(condition, |it| it.jump(yes, Operand::NONE))?;
                self.jump(no, Operand::NONE)
            }
        }
    }

    /// Lowers `body` as a loop. It first takes each variable to stay as it is, and starts again
    /// until the end of the body bears out what it took.
    pub(super) fn lower_loop(&mut self, at: At, body: NodeId) -> Option<()> {
        let (site, entry, first_block) =
            (self.site(at), self.path.clone(), self.function.blocks.len());
        let first_jump = self.jumps.len();
        self.serial += 1;
        let outer = std::mem::replace(&mut self.innermost_loop, self.serial);
        loop {
            self.path = entry.clone();
            let (header, carried) = self.begin_loop(site);
            let assumed = self.path.variables.clone();
            if self.effect(at.frame, body).is_none() {
                break;
            }
            if self.bears_out(site, &assumed, &carried) {
                if self.paid_loops.last() != Some(&self.innermost_loop) {
                    self.emit(Op::Tick(Value::int(1).into()));
                }
                let values: Vec<_> =
                    carried.iter().filter_map(|&slot| self.path.get(slot)).collect();
                let arguments = values.into_iter().map(|value| self.real(value)).collect();
                self.end::<()>(End::Jump(Edge { block: header, arguments }));
                break;
            }
            self.function.blocks.truncate(first_block);
            for label in self.jumps.drain(first_jump..) {
                self.join_points[label].arrivals.retain(|(path, _)| path.block < first_block);
            }
        }
        self.paid_loops.retain(|&serial| serial <= outer);
        self.innermost_loop = outer;
        None
    }

    /// Gives the loop's first block, and the slots that are its parameters.
    fn begin_loop(&mut self, site: Site) -> (BlockId, Vec<Slot>) {
        let (header, mut carried, mut arguments) = (self.new_block(), Vec::new(), Vec::new());
        for (slot, value) in std::mem::take(&mut self.path.variables) {
            match self.lessons.carried.get(&(site, self.slots[slot].0)) {
                None => self.path.variables.push((slot, value)),
                Some(&Some(classes)) if !value.is_virtual() => {
                    let parameter = self.new_parameter(header, classes | self.classes_of(value));
                    self.path.variables.push((slot, Operand::Temp(parameter)));
                    arguments.push(self.real(value));
                    carried.push(slot);
                }
                Some(_) => {}
            }
        }
        self.end::<()>(End::Jump(Edge { block: header, arguments }));
        (self.path.block, self.path.in_bounds) = (header, None);
        (header, carried)
    }

    fn bears_out(&mut self, site: Site, assumed: &[(Slot, Operand)], carried: &[Slot]) -> bool {
        let mut holds = true;
        for &(slot, before) in assumed {
            let after = self.path.get(slot);
            let classes = after.filter(|it| !it.is_virtual()).map(|it| self.classes_of(it));
            let fits = match before {
                Operand::Temp(parameter) if carried.contains(&slot) => {
                    classes.is_some_and(|it| it.is_within(self.classes[parameter.0 as usize]))
                }
                _ => after == Some(before),
            };
            if !fits {
                let lesson =
                    self.lessons.carried.entry((site, self.slots[slot].0)).or_insert(classes);
                *lesson = lesson.zip(classes).map(|(earlier, now)| earlier | now);
                holds = false;
            }
        }
        holds
    }
}
